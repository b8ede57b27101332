package dev.sinew.motion;

import static dev.sinew.rig.definition.PlainData.list;
import static dev.sinew.rig.definition.PlainData.object;

import dev.sinew.clip.Clip;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.limb.LimbIk;
import dev.sinew.math.Orientation;
import dev.sinew.math.Rotations;
import dev.sinew.math.Vectors;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigDefinition;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Pose;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * Makes targets, poles and components for any humanoid. The rig changes nothing until it is asked to: the feet wait for
 * a ground, and every other component has weight 0, so {@code grab} or a weight of 1 brings it to life. One that is
 * {@link #forBaking} a character with no motion is alive from the start.
 *
 * <p>The components are named feet, look, leftArm, rightArm, leftLeg, rightLeg, leftFingers and rightFingers. The
 * targets, all in the character's space, are lookTarget and, for each side, as in leftHandTarget, leftElbowPole,
 * leftFootTarget and leftKneePole. A pole stands one limb's length out from its elbow or knee, which points at it.
 */
public final class StarterRig {
    /** A middle joint further than this off the limb's line, in limb lengths, shows which way the limb bends. */
    private static final float CLEARLY_BENT = 0.05f;
    /** A slighter bend, down to this many limb lengths, counts if it is within this cosine of the hinge's own way. */
    private static final float BARELY_BENT = 1e-4f, SAME_WAY = 0.9f;
    /** In radians: a turn that is only rounding. */
    private static final float UNTURNED = 1e-4f;

    private final Humanoid body;
    private final Pose pose;
    /** Of the gaze and the limbs. */
    private final int weight;

    private final Map<String, Object> targets = new LinkedHashMap<>();
    private final List<Object> components = new ArrayList<>();

    private StarterRig(Humanoid body, Pose pose, int weight) {
        this.body = body;
        this.weight = weight;
        this.pose = new Pose(body.skeleton()).set(pose);
    }

    /** A definition whose targets start where the rest pose has the hands and feet. */
    public static RigDefinition of(Humanoid body) {
        return of(body, new Pose(body.skeleton()));
    }

    /** A definition whose targets start where {@code pose} has the hands and feet. */
    public static RigDefinition of(Humanoid body, Pose pose) {
        return new StarterRig(body, pose, 0).build(null);
    }

    /**
     * What {@code sinew rig} writes: a definition with a level ground, with which a bake of any of {@code clips}
     * changes nothing. If there are none, or all hold one still pose, targets can hold that pose too. They then start
     * on it, whatever {@code pose} is, and the gaze and the limbs have weight 1, so that moving a target is enough. A
     * limb whose pole would roll it, as one that rests slightly bent the wrong way, is then not tied to its pole.
     */
    public static RigDefinition forBaking(Humanoid body, Pose pose, List<Clip> clips) {
        Pose first = new Pose(body.skeleton()), other = new Pose(body.skeleton());
        clips.stream().findFirst().ifPresent(clip -> clip.sample(0, first));
        boolean still = clips.stream()
                .allMatch(clip ->
                        clip.tracks().stream().allMatch(track -> track.curve().isConstant())
                                && Arrays.equals(clip.sample(0, other).locals(), first.locals()));
        Object level = object("plane", object("point", list(new Vector3f()), "normal", list(body.up(new Vector3f()))));
        return new StarterRig(body, still ? first : pose, still ? 1 : 0).build(level);
    }

    private RigDefinition build(@Nullable Object ground) {
        components.add(object("type", "footPlacement", "name", "feet", "liftSoles", ground == null ? null : false));
        addLook();
        addLimb("leftArm", "leftElbowPole", Slot.LEFT_UPPER_ARM, Slot.LEFT_LOWER_ARM, Slot.LEFT_HAND);
        addLimb("rightArm", "rightElbowPole", Slot.RIGHT_UPPER_ARM, Slot.RIGHT_LOWER_ARM, Slot.RIGHT_HAND);
        addLimb("leftLeg", "leftKneePole", Slot.LEFT_UPPER_LEG, Slot.LEFT_LOWER_LEG, Slot.LEFT_FOOT);
        addLimb("rightLeg", "rightKneePole", Slot.RIGHT_UPPER_LEG, Slot.RIGHT_LOWER_LEG, Slot.RIGHT_FOOT);
        addFingers("leftFingers", Slot.LEFT_HAND);
        addFingers("rightFingers", Slot.RIGHT_HAND);
        Object corrections = RigDefinition.of(new Rig(body)).data().get("humanoid");
        return RigDefinition.of(
                "starter rig",
                object(
                        "version", RigDefinition.VERSION,
                        "humanoid", corrections,
                        "ground", ground,
                        "targets", targets,
                        "components", components));
    }

    private void addLook() {
        if (!body.has(Slot.HEAD)) {
            return;
        }
        int head = body.joint(Slot.HEAD);
        Vector3f ahead = body.forward(new Vector3f());
        Orientation frame = new Orientation();
        body.referencePose(new Pose(body.skeleton()))
                .modelOrientation(head, frame)
                .toInner(ahead, ahead);
        pose.modelOrientation(head, frame).toOuter(ahead, ahead);
        targets.put("lookTarget", target(position(Slot.HEAD).fma(body.height(), ahead)));
        int bones = body.has(Slot.NECK) ? 2 : 1;
        components.add(
                object("type", "lookAt", "name", "look", "weight", weight, "bones", bones, "target", "lookTarget"));
    }

    private void addLimb(String name, String poleName, Slot upper, Slot middle, Slot tip) {
        if (!body.has(tip)) {
            return;
        }
        String targetName = tip.key() + "Target";
        Map<String, Object> target = target(position(tip));
        target.put("rotation", list(pose.modelRotation(body.joint(tip), new Quaternionf())));
        targets.put(targetName, target);
        // A pole right on the knee would fall behind the leg as soon as the foot stepped forward.
        Vector3f aim = position(middle).add(lead(upper, middle, tip));
        targets.put(poleName, target(aim));
        String pole = weight == 0 || !rolls(upper, tip, aim) ? poleName : null;
        components.add(object(
                "type", "limb", "name", name, "weight", weight, "tip", tip.key(), "target", targetName, "pole", pole));
    }

    /** Whether a pole at this model-space point turns the limb, with the tip held where it is. */
    private boolean rolls(Slot upper, Slot tip, Vector3f pole) {
        Rig rig = new Rig(body);
        rig.add(LimbIk.of(body, tip)
                .target(Target.inWorld().position(position(tip)))
                .pole(Target.inWorld().position(pole)));
        int joint = body.joint(upper);
        Quaternionf solved = rig.solve(pose, 0, new Pose(body.skeleton())).rotation(joint, new Quaternionf());
        return Rotations.angle(solved, pose.rotation(joint, new Quaternionf())) > UNTURNED;
    }

    private void addFingers(String name, Slot hand) {
        int joint = body.joint(hand);
        if (body.joints().values().stream().anyMatch(finger -> body.skeleton().isAncestor(joint, finger))) {
            components.add(
                    object("type", "handPose", "name", name, "weight", 0, "hand", hand.key(), "shape", "relaxed"));
        }
    }

    /** One limb length in the direction in which the elbow or knee points. */
    private Vector3f lead(Slot upper, Slot middle, Slot tip) {
        Vector3f bone = position(middle).sub(position(upper));
        Vector3f line = position(tip).sub(position(upper));
        float length = bone.length() + position(tip).distance(position(middle));
        Orientation frame = pose.modelOrientation(body.joint(middle), new Orientation());
        Vector3f hinge = frame.toOuter(body.hingeAxis(middle, new Vector3f()), new Vector3f());
        Vector3f natural = bone.cross(hinge.mul(frame.mirrored() ? -1 : 1), new Vector3f());
        Vectors.normalize(natural);
        Vectors.normalize(line);
        Vector3f seen = Vectors.reject(bone, line, new Vector3f());
        float bent = seen.length();
        boolean trusted =
                bent > CLEARLY_BENT * length || (bent > BARELY_BENT * length && seen.dot(natural) > SAME_WAY * bent);
        return trusted ? seen.mul(length / bent) : natural.mul(length);
    }

    private Vector3f position(Slot slot) {
        return pose.modelPosition(body.joint(slot), new Vector3f());
    }

    private static Map<String, Object> target(Vector3f position) {
        return object("space", "character", "position", list(position));
    }
}
