package dev.sinew.io.stored;

import static dev.sinew.io.stored.Scene.DT;

import dev.sinew.bend.Bend;
import dev.sinew.body.Detail;
import dev.sinew.body.FullBody;
import dev.sinew.feet.Contact;
import dev.sinew.feet.FootPlacement;
import dev.sinew.gaze.Aim;
import dev.sinew.gaze.LookAt;
import dev.sinew.ground.Ground;
import dev.sinew.ground.HeightfieldGround;
import dev.sinew.ground.MovingGround;
import dev.sinew.ground.PlaneGround;
import dev.sinew.hand.Finger;
import dev.sinew.hand.HandPose;
import dev.sinew.hand.HandShape;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.limb.LimbIk;
import dev.sinew.procedural.Foot;
import dev.sinew.procedural.Stepper;
import dev.sinew.procedural.Walker;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.ChainFollower;
import dev.sinew.solver.ChainSolver;
import dev.sinew.solver.Limits;
import dev.sinew.tracking.Tracking;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** The scenes that the release saved in mid-motion. Their files follow from this code, so it must not change either. */
@SuppressWarnings("ImmutableEnumChecker") // The suppliers hold no state.
enum Take {
    FEET_ON_STEPS(100, Take::feetOnSteps),
    FEET_ON_MOVING_GROUND(80, Take::feetOnMovingGround),
    FEET_IN_THE_AIR(64, Take::feetInTheAir),
    FADES(40, Take::fades),
    GAZE(40, Take::gaze),
    AIM(40, Take::aim),
    /** The arm is swinging over where its limits would make it jump. */
    LIMITED_LIMB(60, () -> new RigScene("limited-limb", "idle")),
    /** The wrist has wound past half a turn. */
    TWIST(60, () -> new RigScene("twist", "idle")),
    /** The chain is catching up with a target that has jumped. */
    CHAIN(40, () -> new RigScene("chain", "idle")),
    BENDS(40, Take::bends),
    FULL_BODY(40, Take::fullBody),
    HANDS(40, Take::hands),
    THREE_TRACKERS(90, Take::threeTrackers),
    SIX_TRACKERS(60, Take::sixTrackers),
    WALKER(130, Take::walker),
    STEPPER(100, Take::stepper),
    CHAIN_FOLLOWER(40, Take::chainFollower);
    private static final Vector3f UP = new Vector3f(0, 1, 0), FORWARD = new Vector3f(0, 0, 1);

    /** The first frame that is played after saving. */
    final int resumesAt;

    private final Supplier<Scene> scene;

    Take(int resumesAt, Supplier<Scene> scene) {
        this.resumesAt = resumesAt;
        this.scene = scene;
    }

    /** A new scene, in which no frame has been played. */
    Scene scene() {
        return scene.get();
    }

    Path stateFile() {
        return file(".state");
    }

    Path framesFile() {
        return file(".frames.csv");
    }

    private Path file(String ending) {
        return Stored.FOLDER.resolve(name().toLowerCase(Locale.ROOT).replace('_', '-') + ending);
    }

    /** Steps 0.1 m high and 0.4 m deep, which rise along +Z from 0.4. */
    private static Ground steps() {
        float[][] rows = new float[200][100];
        for (int z = 0; z < rows.length; z++) {
            Arrays.fill(rows[z], 0.1f * (float) Math.max(0, Math.floorDiv(z - 20, 20)));
        }
        return new HeightfieldGround(new Vector3f(-1, 0, -0.4f), 0.02f, rows);
    }

    /** The body goes faster than the clip's feet, so the lock has sliding to take up. */
    private static Scene feetOnSteps() {
        RigScene scene = new RigScene("feet", "walk");
        scene.rig.ground(steps());
        return scene.everyFrame(frame -> {
            float z = 1.3f * frame * DT;
            scene.rig.place(new Vector3f(0, Math.max(0, 0.25f * (z - 0.2f)), z), new Quaternionf());
        });
    }

    /** A sloping deck rises and turns, and the body drifts and turns on it. One foot is planted by the program. */
    private static Scene feetOnMovingGround() {
        RigScene scene = new RigScene("feet", "idle");
        MovingGround deck = new MovingGround(new PlaneGround(new Vector3f(), new Vector3f(0.15f, 1, 0)));
        scene.rig.ground(deck);
        return scene.at(
                        10,
                        () -> scene.rig.component("feet", FootPlacement.class).contact(0, Contact.PLANTED))
                .everyFrame(frame -> {
                    moveDeck(deck, frame - 1, 0);
                    moveDeck(deck, frame, DT);
                    float time = frame * DT;
                    scene.rig.place(
                            new Vector3f(0.4f * time, 0.2f * time, 0.06f * time),
                            new Quaternionf().rotationY(0.5f * time));
                });
    }

    private static void moveDeck(MovingGround deck, int frame, float dt) {
        float time = frame * DT;
        deck.moveTo(new Vector3f(0.4f * time, 0.2f * time, 0), new Quaternionf().rotationY(0.3f * time), dt);
    }

    /** The feet have just let go of a slope. */
    private static Scene feetInTheAir() {
        RigScene scene = new RigScene("feet", "idle");
        scene.rig.ground(new PlaneGround(new Vector3f(0, -0.05f, 0), new Vector3f(0.5f, 1, 0.2f)));
        return scene.at(
                62, () -> scene.rig.component("feet", FootPlacement.class).airborne(true));
    }

    /** A change of target that interrupts another, a weight that fades, a limb that lets go and one that grabs. */
    private static Scene fades() {
        RigScene scene = new RigScene("fades", "walk");
        Rig rig = scene.rig;
        LimbIk left = rig.component("left", LimbIk.class), right = rig.component("right", LimbIk.class);
        LimbIk leg = rig.component("leg", LimbIk.class);
        return scene.at(0, () -> leg.letGo(0))
                .at(5, () -> rig.parameter("hold").set(0.8f))
                .at(10, () -> left.target(rig.target("grip"), 1))
                .at(20, () -> right.letGo(1))
                .at(25, () -> left.target(Target.at(0.35f, 1.5f, 0.3f), 0.7f).fadeWeight(0.5f, 1))
                .at(30, () -> leg.grab(0.6f));
    }

    /** The head trails a target that has jumped, and an eye's gaze fades to none. */
    private static Scene gaze() {
        RigScene scene = new RigScene("gaze", "walk");
        Rig rig = scene.rig;
        return scene.at(25, () -> rig.component("eye", LookAt.class).target(null, 1))
                .at(34, () -> rig.component("head", LookAt.class).target(rig.target("bird")));
    }

    /** The arm is catching up with a target that has jumped. */
    private static Scene aim() {
        RigScene scene = new RigScene("aim", "idle");
        return scene.at(35, () -> scene.rig.component("arm", Aim.class).target(Target.at(-1.5f, 2.6f, -0.5f)));
    }

    /** The spine, calibrated, is changing its target. The legs lag behind one that has crossed their seam. */
    private static Scene bends() {
        RigScene scene = new RigScene("bends", "idle");
        Rig rig = scene.rig;
        return scene.at(5, () -> rig.component("spine", Bend.class).calibrate())
                .at(30, () -> rig.component("spine", Bend.class).target(Target.at(-0.6f, 1.7f, 0.4f), 0.6f));
    }

    /** A hand pulls the body toward a new target while the detail changes. */
    private static Scene fullBody() {
        RigScene scene = new RigScene("full-body", "idle");
        FullBody body = scene.rig.component("body", FullBody.class);
        return scene.at(20, () -> body.detail(Detail.LOW, 1))
                .at(25, () -> body.effector(Slot.RIGHT_HAND).target(Target.at(-0.6f, 0.9f, 0.6f), 0.8f));
    }

    /** One hand is between shapes; the other is closing round a ball. */
    private static Scene hands() {
        RigScene scene = new RigScene("hands", "idle");
        HandPose right = scene.rig.component("right", HandPose.class);
        return scene.at(15, () -> right.shape(HandShape.FIST, 0.6f))
                .at(30, () -> right.shape(HandShape.POINT, 0.6f).curl(Finger.THUMB, 0.3f))
                .at(34, () -> scene.rig.target("ball").position(0.085f, -0.05f, 0));
    }

    /** A calibrated user, shorter than the figure, walks along a curve. The feet step by themselves. */
    private static Scene threeTrackers() {
        RigScene scene = new RigScene("three-trackers", "idle");
        return scene.at(0, () -> {
                    wear(scene.rig, new Pose(Stored.FIGURE.skeleton()), 0.92f, 0);
                    scene.rig
                            .component("user", Tracking.class)
                            .calibrate(List.copyOf(new TreeMap<>(scene.rig.targets()).values()));
                })
                .everyFrame(frame -> wear(scene.rig, Stored.pose("walk", frame), 0.92f, frame * DT));
    }

    /** The hips' tracker has just been lost, and a hand's has just come back. */
    private static Scene sixTrackers() {
        RigScene scene = new RigScene("six-trackers", "idle");
        return scene.everyFrame(frame -> {
            wear(scene.rig, Stored.pose("walk", frame), 1, frame * DT);
            if (frame >= 54) {
                scene.rig.target("hips").clear();
            }
            if (frame >= 20 && frame < 52) {
                scene.rig.target("leftHand").clear();
            }
        });
    }

    /** Puts each target on the joint of its name, on a user who has walked along a curve for {@code time}. */
    private static void wear(Rig rig, Pose user, float scale, float time) {
        Quaternionf heading = new Quaternionf().rotationY(0.3f * time);
        Map<String, Scene.Transform> joints = Stored.joints(user);
        rig.targets().forEach((name, device) -> {
            Scene.Transform joint = joints.get(name);
            Vector3f position = heading.transform(joint.position(), new Vector3f());
            device.position(position.add(0.1f * time * time, 0, 0.7f * time).mul(scale))
                    .rotation(heading.mul(joint.rotation(), new Quaternionf()));
        });
    }

    private static Scene walker() {
        Walker walker = Walker.of(Stored.FIGURE.skeleton()).ground(steps());
        return new VisitedScene(walker::visitState, frame -> {
            walker.velocity(new Vector3f(0, 0, 0.7f)).turnRate(0.1f);
            Map<String, Scene.Transform> joints = Stored.joints(walker.advance(DT, new Pose(Stored.FIGURE.skeleton())));
            joints.put("body", new Scene.Transform(walker.position(), walker.rotation()));
            return joints;
        });
    }

    private static Scene stepper() {
        List<Vector3f> homes = List.of(
                new Vector3f(0.2f, 0, 0.4f),
                new Vector3f(-0.2f, 0, 0.4f),
                new Vector3f(0.2f, 0, -0.4f),
                new Vector3f(-0.2f, 0, -0.4f));
        Stepper stepper = new Stepper(UP, FORWARD, Stored.LEG, homes)
                .ground(new PlaneGround(new Vector3f(), new Vector3f(0.2f, 1, 0)));
        return new VisitedScene(stepper::visitState, frame -> {
            float time = frame * DT;
            stepper.advance(DT, new Vector3f(0, 0, 0.5f * time), 0.2f * time, new Vector3f(0, 0, 0.5f), 0.2f);
            Map<String, Scene.Transform> feet = new TreeMap<>();
            for (int leg = 0; leg < stepper.legs(); leg++) {
                Foot foot = stepper.foot(leg);
                feet.put("foot" + leg, new Scene.Transform(foot.position(), foot.rotation()));
            }
            return feet;
        });
    }

    /** An arm is catching up with a goal that has jumped. */
    private static Scene chainFollower() {
        Skeleton skeleton = Stored.FIGURE.skeleton();
        ChainFollower follower = new ChainFollower(ChainSolver.between(
                Limits.humanoid(Humanoid.detect(skeleton)),
                skeleton.joint("leftUpperArm"),
                skeleton.joint("leftHand")));
        return new VisitedScene(follower::visitState, frame -> {
            Pose pose = Stored.pose("idle", frame);
            follower.follow(pose, frame < 35 ? new Vector3f(0.3f, 1, 0.2f) : new Vector3f(0.3f, 1.6f, 0.35f), DT, 2);
            return Stored.joints(pose);
        });
    }
}
