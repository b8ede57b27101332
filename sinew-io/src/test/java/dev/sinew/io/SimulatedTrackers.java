package dev.sinew.io;

import static dev.sinew.humanoid.Slot.*;

import dev.sinew.clip.Clip;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.rig.Rig;
import dev.sinew.skeleton.Pose;
import dev.sinew.tracking.Reading;
import dev.sinew.tracking.Recording;
import dev.sinew.tracking.Replay;
import dev.sinew.tracking.Role;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.joml.Matrix3f;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** Straps devices to a captured actor, each at its own offset and angle, and reads them with noise. */
final class SimulatedTrackers {
    static final float HEIGHT = 1.75f, STEP = 1 / 60f;
    static final List<Slot> JUDGED = List.of(
            HIPS,
            SPINE,
            CHEST,
            NECK,
            HEAD,
            LEFT_UPPER_ARM,
            LEFT_LOWER_ARM,
            LEFT_HAND,
            RIGHT_UPPER_ARM,
            RIGHT_LOWER_ARM,
            RIGHT_HAND,
            LEFT_UPPER_LEG,
            LEFT_LOWER_LEG,
            LEFT_FOOT,
            LEFT_TOES,
            RIGHT_UPPER_LEG,
            RIGHT_LOWER_LEG,
            RIGHT_FOOT,
            RIGHT_TOES);

    record Strap(Role role, String name, int joint, Vector3f offset, Quaternionf rotation) {}

    final Humanoid body;
    final List<Strap> straps = new ArrayList<>();
    final float metres, duration;
    private final Clip clip;
    private final Random random;
    private final Pose tPose;
    private final Quaternionf toRoom;

    /** The first 3 roles are head and hands, the first 6 add hips and feet. */
    SimulatedTrackers(Model model, int devices, long seed) {
        body = Humanoid.detect(model.skeleton());
        clip = model.clips().get(0);
        random = new Random(seed);
        metres = HEIGHT / body.height();
        duration = Math.min(15, clip.duration() - 0.1f);
        Vector3f up = body.up(new Vector3f()), forward = body.forward(new Vector3f());
        toRoom = new Quaternionf()
                .setFromNormalized(new Matrix3f(up.cross(forward, new Vector3f()), up, forward))
                .conjugate();
        tPose = body.referencePose(new Pose(model.skeleton()));
        for (Slot.Side side : List.of(Slot.Side.LEFT, Slot.Side.RIGHT)) {
            // Arms are held out by eye: a little low, and not quite square.
            Vector3f out = new Vector3f(side == Slot.Side.LEFT ? 1 : -1, -0.03f + spread(0.03f), spread(0.03f));
            toRoom.transformInverse(out);
            aim(LEFT_UPPER_ARM.on(side), LEFT_LOWER_ARM.on(side), out);
            aim(LEFT_LOWER_ARM.on(side), LEFT_HAND.on(side), out);
        }
        List<Role> roles = new ArrayList<>(List.of(Role.values()).subList(0, devices));
        Collections.shuffle(roles, random);
        roles.forEach(this::strap);
    }

    private void aim(Slot joint, Slot tip, Vector3f direction) {
        Vector3f bone = at(tPose, body.joint(tip)).sub(at(tPose, body.joint(joint)));
        tPose.turnInModel(body.joint(joint), new Quaternionf().rotationTo(bone, direction));
    }

    private float spread(float most) {
        return most * (2 * random.nextFloat() - 1);
    }

    private void strap(Role role) {
        Slot.Side side = role.key().startsWith("left") ? Slot.Side.LEFT : Slot.Side.RIGHT;
        float x = side == Slot.Side.LEFT ? 1 : -1;
        Slot chest = body.has(UPPER_CHEST) ? UPPER_CHEST : body.has(CHEST) ? CHEST : SPINE;
        switch (role) {
            case HEAD -> strap(role, HEAD, HEAD, 0, 0.07f, 0.1f);
            case HIPS -> strap(role, HIPS, HIPS, 0, 0.03f, random.nextBoolean() ? 0.13f : -0.13f);
            case CHEST -> strap(role, chest, chest, 0, 0.05f, 0.13f);
            case LEFT_HAND, RIGHT_HAND -> strap(role, LEFT_HAND.on(side), LEFT_HAND.on(side), 0.08f * x, -0.015f, 0);
            case LEFT_FOOT, RIGHT_FOOT -> strap(role, LEFT_FOOT.on(side), LEFT_FOOT.on(side), 0, 0.02f, 0.08f);
            case LEFT_ELBOW, RIGHT_ELBOW ->
                strap(role, LEFT_UPPER_ARM.on(side), LEFT_LOWER_ARM.on(side), -0.07f * x, 0.05f, 0);
            case LEFT_KNEE, RIGHT_KNEE ->
                strap(role, LEFT_UPPER_LEG.on(side), LEFT_LOWER_LEG.on(side), 0.02f * x, 0.09f, 0.08f);
        }
    }

    private void strap(Role role, Slot bone, Slot near, float x, float y, float z) {
        int joint = body.joint(bone);
        Vector3f offset = new Vector3f(x + spread(0.015f), y + spread(0.015f), z + spread(0.015f)).div(metres);
        toRoom.transformInverse(offset).add(at(tPose, body.joint(near)));
        Quaternionf worn = role == Role.HEAD
                ? toRoom.conjugate(new Quaternionf()).rotateY((float) Math.PI).rotateX(spread(0.2f))
                : new Quaternionf(spread(1), spread(1), spread(1), spread(1)).normalize();
        worn.premul(tPose.modelRotation(joint, new Quaternionf()).conjugate());
        straps.add(new Strap(role, "LHR-" + straps.size(), joint, tPose.pointFromModel(joint, offset, offset), worn));
    }

    /** The T-pose at time 0, facing anywhere, and the motion from the next step on. */
    Recording record() {
        Recording.Builder recording = Recording.builder();
        Quaternionf facing = new Quaternionf().rotationY(spread(3));
        for (int frame = 0; frame * STEP <= duration; frame++) {
            Pose pose = frame == 0 ? tPose : truth(frame * STEP);
            Quaternionf room = frame == 0 ? facing.mul(toRoom) : toRoom;
            for (Strap strap : straps) {
                Vector3f place = room.transform(pose.pointToModel(strap.joint, strap.offset, new Vector3f()))
                        .mul(metres);
                Quaternionf turn = pose.modelRotation(strap.joint, new Quaternionf())
                        .premul(room)
                        .mul(strap.rotation);
                place.add(spread(0.001f), spread(0.001f), spread(0.001f));
                turn.rotateXYZ(spread(0.003f), spread(0.003f), spread(0.003f));
                recording.add(frame * STEP, strap.name, new Reading(place, turn));
            }
        }
        return recording.build();
    }

    /** It leaves out the first tenth of a second, where some files have a pose for calibration. */
    Pose truth(float time) {
        return clip.sample(time + 0.1f, new Pose(body.skeleton()));
    }

    /** The mean distance of the joints from the truth, in centimetres of the room. */
    double error(Replay replay, Rig rig) {
        Pose rest = new Pose(body.skeleton()), solved = new Pose(body.skeleton());
        double sum = 0;
        int count = 0;
        rig.reset();
        for (int frame = 1; frame * STEP <= duration; frame++) {
            replay.seek(frame * STEP);
            rig.solve(rest, STEP, solved);
            Pose truth = truth(frame * STEP);
            for (Slot slot : JUDGED) {
                if (body.has(slot)) {
                    Vector3f found =
                            at(solved, body.joint(slot)).div(replay.tracking().scale());
                    sum += found.distance(at(truth, body.joint(slot)).mul(metres));
                    count++;
                }
            }
        }
        return 100 * sum / count;
    }

    private static Vector3f at(Pose pose, int joint) {
        return pose.modelPosition(joint, new Vector3f());
    }
}
