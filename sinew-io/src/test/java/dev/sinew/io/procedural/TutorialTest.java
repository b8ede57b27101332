package dev.sinew.io.procedural;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.clip.Clip;
import dev.sinew.clip.ClipRecorder;
import dev.sinew.clip.Curve;
import dev.sinew.clip.Interpolation;
import dev.sinew.clip.KeyTimes;
import dev.sinew.gaze.LookAt;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.io.Mannequin;
import dev.sinew.io.Model;
import dev.sinew.motion.Baker;
import dev.sinew.procedural.Dancer;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.ChainSolver;
import dev.sinew.solver.ChainSolver.Method;
import dev.sinew.solver.Limits;
import dev.sinew.solver.TwoLinkMethod;
import dev.sinew.solver.TwoLinkMethod.RootTurn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.joml.Vector3f;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Runs the code of docs/tutorial.md, and holds the values in its tables against what the code gives. */
class TutorialTest {
    private static final Path PAGE = Path.of("../docs/tutorial.md");
    private static final Path SOURCE = Path.of("src/test/java/dev/sinew/io/procedural/TutorialTest.java");

    /** The page's values that are not checked yet, by the start of their row. */
    private final Map<String, String> unchecked = new HashMap<>();

    @BeforeEach
    void readTables() throws IOException {
        Pattern.compile("(?m)^\\| (.+?) \\| .+ \\| ([-(\\d].*) \\|$")
                .matcher(Files.readString(PAGE))
                .results()
                .forEach(row -> unchecked.put(row.group(1), row.group(2)));
    }

    @Test
    void thePagesCodeIsTheCodeHere() throws IOException {
        List<String> blocks = Pattern.compile("(?s)```java(.*?)```")
                .matcher(Files.readString(PAGE))
                .results()
                .map(block -> block.group(1).replaceAll("\\s", ""))
                .toList();
        assertThat(blocks).hasSize(5);
        assertThat(Files.readString(SOURCE).replaceAll("\\s", "")).contains(blocks);
    }

    @Test
    void everyValueOfTheTwoLinksIsRight() {
        Skeleton.Builder bones = Skeleton.builder();
        int shoulder = bones.add("shoulder", Skeleton.NONE, 0, 0, 0);
        int elbow = bones.add("elbow", shoulder, 2, 0, 0);
        int hand = bones.add("hand", elbow, 5, 0, 0);
        Skeleton arm = bones.build();
        Vector3f goal = new Vector3f(-4, 3, 0);

        Pose pose = new Pose(arm);
        TwoLinkMethod method = new TwoLinkMethod(arm, hand).hinge(new Vector3f(0, 0, 1));
        method.rootTurn(RootTurn.ANGLE_AND_AXIS).solve(pose, goal);
        float elbowTurn = method.elbowAngle();
        float shoulderTurn = method.rootAngle();

        check("Upper length L₁", method.upperLength());
        check("Lower length L₂", method.lowerLength());
        check("Distance d", method.distance());
        check("Cosine inside the elbow", -Math.cos(elbowTurn));
        check("Angle inside the elbow", 180 - Math.toDegrees(elbowTurn));
        check("Elbow's turn θ₂", Math.toDegrees(elbowTurn));
        Vector3f r = method.bentTip(new Vector3f()), e = goal.sub(r, new Vector3f());
        check("Hand after bending, r", r);
        check("Its distance", r.length());

        check("Error e", e);
        check("Cross product", r.cross(e, new Vector3f()));
        check("Dot product", r.dot(r) + r.dot(e));
        check("Angle φ", Math.toDegrees(shoulderTurn));
        check("Axis", method.rootAxis(new Vector3f()));
        check("Hand turned", at(pose, hand));
        check("Elbow, by angle and axis", at(pose, elbow));

        method.rootTurn(RootTurn.HEADING_AND_ELEVATION).solve(pose.setToRest(), goal);
        float ontoX = (float) -Math.atan2(r.y, r.x);
        check("Turn onto X, θ₁", Math.toDegrees(ontoX));
        check("Hand on X", r.rotateZ(ontoX));
        check("Elevation γ", Math.toDegrees(method.elevation()));
        check("Hand raised", r.rotateZ(method.elevation()));
        check("Heading β", Math.abs(Math.toDegrees(method.heading())));
        check("Hand swung round", at(pose, hand));
        check("Elbow, by heading", at(pose, elbow));
        assertThat(unchecked).isEmpty();
    }

    @Test
    void ccdReachesItsGoal() {
        Skeleton.Builder links = Skeleton.builder();
        int base = links.add("base", Skeleton.NONE, 0, 0, 0), tip = base;
        for (int i = 1; i <= 5; i++) {
            tip = links.add("link" + i, tip, 1, 0, 0);
        }
        Pose tail = new Pose(links.build());
        ChainSolver ccd = ChainSolver.between(Limits.none(tail.skeleton()), base, tip);
        boolean reached = ccd.method(Method.CCD).solve(tail, new Vector3f(1, 3, 0));

        assertThat(reached).isTrue();
        assertThat(at(tail, tip).distance(1, 3, 0)).isLessThan(1e-3f);
    }

    @Test
    void theMannequinLooksAndDances() {
        Model model = Mannequin.model();
        Humanoid body = Humanoid.detect(model.skeleton());
        Curve path = Curve.ofVectors(KeyTimes.of(0, 1, 2), Interpolation.LINEAR, 2, 1, 2, 0, 3, 2, -2, 1, 2);
        Rig rig = new Rig(body);
        rig.add(LookAt.of(body).bones(3).target(Target.inWorld().keys(path.smoothed())));
        Clip looking = Baker.of(rig, model.clip("idle")).duration(2).bake();

        Dancer dancer = Dancer.of(body).period(2).hips(0.1f, 0.1f).hands(1);
        ClipRecorder recorder = new ClipRecorder(model.skeleton(), KeyTimes.evenly(61, 1 / 30.0));
        Pose frame = new Pose(model.skeleton());
        for (int key = 0; key <= 60; key++) {
            model.clip("idle").sample(key / 30f, frame);
            recorder.add(dancer.dance(frame, key / 30.0, frame));
        }
        Model dancing = model.withAddedClip(recorder.build("dance"));

        int head = model.skeleton().joint("head"), foot = model.skeleton().joint("leftFoot");
        Vector3f gaze = looking.sample(1, frame).vectorToModel(head, new Vector3f(0, 0, 1), new Vector3f());
        assertThat(gaze.angle(new Vector3f(0, 3, 2).sub(at(frame, head)))).isLessThan(0.003f);
        Vector3f planted = at(model.clip("idle").sample(0, frame), foot);
        assertThat(at(dancing.clip("dance").sample(0.5f, frame), foot).distance(planted))
                .isLessThan(1e-4f);
        assertThat(at(frame, model.skeleton().joint("hips")).x).isCloseTo(0.084f, within(0.015f));
    }

    private void check(String row, Vector3f value) {
        check(row, value.x, value.y, value.z);
    }

    private void check(String row, double... values) {
        assertThat(unchecked).containsKey(row);
        double[] printed = Arrays.stream(
                        unchecked.remove(row).replaceAll("[()°]", "").split(", "))
                .mapToDouble(Double::parseDouble)
                .toArray();
        assertThat(values).as(row).containsExactly(printed, within(6e-4));
    }

    private static Vector3f at(Pose pose, int joint) {
        return pose.modelPosition(joint, new Vector3f());
    }
}
