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

    enum Wear {
        /** Trackers at the front or back of the belt, on the insteps and the front of the thighs, in a neat T-pose. */
        USUAL,
        /** Trackers anywhere that a strap allows, in a careless T-pose. */
        FREE
    }

    record Strap(Role role, String name, int joint, Vector3f offset, Quaternionf rotation) {}

    final Humanoid body;
    final List<Strap> straps = new ArrayList<>();
    final float metres, duration;
    private final Clip clip;
    private final Random random;
    private final Pose tPose;
    private final Quaternionf toRoom;

    /** The first 3 roles are head and hands, the first 6 add hips and feet. */
    SimulatedTrackers(Model model, int devices, Wear wear, long seed) {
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
        boolean free = wear == Wear.FREE;
        // Arms are held out by eye: a little low, and not quite square.
        float low = free ? 0.07f + spread(0.1f) : 0.03f, ahead = free ? 0.05f + spread(0.1f) : 0;
        float apart = free ? 0.04f + spread(0.04f) : 0;
        for (Slot.Side side : List.of(Slot.Side.LEFT, Slot.Side.RIGHT)) {
            float x = side == Slot.Side.LEFT ? 1 : -1;
            Vector3f out = toRoom.transformInverse(new Vector3f(x, spread(0.03f) - low, ahead + spread(0.03f)));
            aim(LEFT_UPPER_ARM.on(side), LEFT_LOWER_ARM.on(side), out);
            aim(LEFT_LOWER_ARM.on(side), LEFT_HAND.on(side), out);
            if (free) {
                int foot = body.joint(LEFT_FOOT.on(side));
                Quaternionf flat = tPose.modelRotation(foot, new Quaternionf());
                aim(
                        LEFT_UPPER_LEG.on(side),
                        LEFT_FOOT.on(side),
                        toRoom.transformInverse(new Vector3f(apart * x, -1, 0)));
                tPose.setModelRotation(foot, flat);
            }
        }
        List<Role> roles = new ArrayList<>(List.of(Role.values()).subList(0, devices));
        Collections.shuffle(roles, random);
        int style = random.nextInt(6);
        roles.forEach(role -> strap(role, free ? freeMount(role, style) : usualMount(role)));
    }

    private void aim(Slot joint, Slot tip, Vector3f direction) {
        Vector3f bone = at(tPose, body.joint(tip)).sub(at(tPose, body.joint(joint)));
        tPose.turnInModel(body.joint(joint), new Quaternionf().rotationTo(bone, direction));
    }

    private float spread(float most) {
        return most * (2 * random.nextFloat() - 1);
    }

    /** From the nearest joint, in metres: outward (for the trunk, to the right), up and ahead. */
    private Vector3f usualMount(Role role) {
        return switch (role) {
            case HEAD -> new Vector3f(0, 0.07f, 0.1f);
            case HIPS -> new Vector3f(0, 0.03f, random.nextBoolean() ? 0.13f : -0.13f);
            case CHEST -> new Vector3f(0, 0.05f, 0.13f);
            case LEFT_HAND, RIGHT_HAND -> new Vector3f(0.08f, -0.015f, 0);
            case LEFT_FOOT, RIGHT_FOOT -> new Vector3f(0, 0.02f, 0.08f);
            case LEFT_ELBOW, RIGHT_ELBOW -> new Vector3f(-0.07f, 0.05f, 0);
            case LEFT_KNEE, RIGHT_KNEE -> new Vector3f(0.02f, 0.09f, 0.08f);
        };
    }

    /** As {@link #usualMount}. Left and right are worn in the same style. */
    private Vector3f freeMount(Role role, int style) {
        boolean outside = style % 2 == 0;
        return switch (role) {
            case HEAD -> usualMount(role);
            case HIPS ->
                new Vector3f(0, 0.04f + spread(0.05f), 0.13f)
                        .rotateY(spread(3.14f))
                        .mul(1.3f, 1, 1);
            case CHEST -> new Vector3f(0, 0.05f + spread(0.04f), random.nextBoolean() ? 0.13f : -0.11f);
            case LEFT_HAND, RIGHT_HAND -> new Vector3f(0.08f, -0.03f, 0.02f);
            case LEFT_FOOT, RIGHT_FOOT ->
                List.of(new Vector3f(0, 0.01f, 0.12f), new Vector3f(0.06f, 0, 0.02f), new Vector3f(0, 0, -0.08f))
                        .get(style % 3);
            case LEFT_ELBOW, RIGHT_ELBOW ->
                new Vector3f(-0.1f + spread(0.04f), outside ? 0.05f : 0, outside ? 0 : -0.06f);
            case LEFT_KNEE, RIGHT_KNEE ->
                new Vector3f(outside ? 0.09f : 0.02f, 0.11f + spread(0.05f), outside ? 0 : 0.08f);
        };
    }

    private void strap(Role role, Vector3f mount) {
        Slot.Side side = role.key().startsWith("left") ? Slot.Side.LEFT : Slot.Side.RIGHT;
        Slot chest = body.has(UPPER_CHEST) ? UPPER_CHEST : body.has(CHEST) ? CHEST : SPINE;
        mount.x *= side == Slot.Side.LEFT ? 1 : -1;
        switch (role) {
            case HEAD -> strap(role, HEAD, HEAD, mount);
            case HIPS -> strap(role, HIPS, HIPS, mount);
            case CHEST -> strap(role, chest, chest, mount);
            case LEFT_HAND, RIGHT_HAND -> strap(role, LEFT_HAND.on(side), LEFT_HAND.on(side), mount);
            case LEFT_FOOT, RIGHT_FOOT -> strap(role, LEFT_FOOT.on(side), LEFT_FOOT.on(side), mount);
            case LEFT_ELBOW, RIGHT_ELBOW -> strap(role, LEFT_UPPER_ARM.on(side), LEFT_LOWER_ARM.on(side), mount);
            case LEFT_KNEE, RIGHT_KNEE -> strap(role, LEFT_UPPER_LEG.on(side), LEFT_LOWER_LEG.on(side), mount);
        }
    }

    private void strap(Role role, Slot bone, Slot near, Vector3f mount) {
        int joint = body.joint(bone);
        Vector3f offset =
                mount.add(spread(0.015f), spread(0.015f), spread(0.015f)).div(metres);
        toRoom.transformInverse(offset).add(at(tPose, body.joint(near)));
        Quaternionf worn = role == Role.HEAD
                ? toRoom.conjugate(new Quaternionf()).rotateY((float) Math.PI).rotateX(spread(0.2f))
                : new Quaternionf(spread(1), spread(1), spread(1), spread(1)).normalize();
        worn.premul(tPose.modelRotation(joint, new Quaternionf()).conjugate());
        straps.add(new Strap(role, "LHR-" + straps.size(), joint, tPose.pointFromModel(joint, offset, offset), worn));
    }

    /** The T-pose at time 0, facing anywhere, and the motion from the next step on. */
    Recording record() {
        return record(STEP, 1, duration);
    }

    /** The same at another rate, with the T-pose held for so many steps, and at most so many seconds of the motion. */
    Recording record(double step, int held, float longest) {
        Recording.Builder recording = Recording.builder();
        Quaternionf facing = new Quaternionf().rotationY(spread(3)).mul(toRoom);
        for (int frame = 0; (frame - held + 1) * (float) step <= Math.min(longest, duration); frame++) {
            Pose pose = frame < held ? tPose : truth((frame - held + 1) * (float) step);
            Quaternionf room = frame < held ? facing : toRoom;
            for (Strap strap : straps) {
                Vector3f place = room.transform(pose.pointToModel(strap.joint, strap.offset, new Vector3f()))
                        .mul(metres);
                Quaternionf turn = pose.modelRotation(strap.joint, new Quaternionf())
                        .premul(room)
                        .mul(strap.rotation);
                place.add(spread(0.001f), spread(0.001f), spread(0.001f));
                turn.rotateXYZ(spread(0.003f), spread(0.003f), spread(0.003f));
                recording.add(frame * step, strap.name, new Reading(place, turn));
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
