package dev.sinew.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.clip.Clip;
import dev.sinew.docs.JavaBlocks.Variables;
import dev.sinew.io.Model;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.TwoLinkMethod;
import dev.sinew.solver.TwoLinkMethod.RootTurn;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.joml.Vector3f;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Runs the code of docs/tutorial.md, and holds the values in its tables against what the code gives. */
class TutorialTest {
    private static final String PAGE = "docs/tutorial.md";
    private static Variables tutorial;

    /** The page's values that are not checked yet, by the start of their row. */
    private final Map<String, String> unchecked = new HashMap<>();

    @BeforeAll
    static void runThePage() throws Exception {
        tutorial = JavaBlocks.MANUAL.run(PAGE);
    }

    @Test
    void everyValueOfTheTwoLinksIsRight() {
        Pattern.compile("(?m)^\\| (.+?) \\| .+ \\| ([-(\\d].*) \\|$")
                .matcher(Page.named(PAGE).prose())
                .results()
                .forEach(row -> unchecked.put(row.group(1), row.group(2)));
        TwoLinkMethod method = tutorial.get("method", TwoLinkMethod.class);
        Pose pose = tutorial.get("pose", Pose.class);
        Vector3f goal = tutorial.get("goal", Vector3f.class);
        int elbow = tutorial.get("elbow", Integer.class), hand = tutorial.get("hand", Integer.class);
        float elbowTurn = tutorial.get("elbowTurn", Float.class),
                shoulderTurn = tutorial.get("shoulderTurn", Float.class);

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
        Pose tail = tutorial.get("tail", Pose.class);
        assertThat(tutorial.get("reached", Boolean.class)).isTrue();
        assertThat(at(tail, tail.skeleton().joint("link5")).distance(1, 3, 0)).isLessThan(1e-3f);
    }

    @Test
    void theMannequinLooksAndDances() {
        Model model = tutorial.get("model", Model.class), dancing = tutorial.get("dancing", Model.class);
        Clip looking = tutorial.get("looking", Clip.class);
        Pose frame = new Pose(model.skeleton());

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
