package dev.sinew.io.live;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.io.internal.VrmTPose;
import dev.sinew.math.Rotations;
import dev.sinew.skeleton.Pose;
import dev.sinew.tracking.Reading;
import java.util.EnumMap;
import java.util.Map;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** Puts a humanoid's poses as VMC has them: in metres, with bones that are unturned in a T-pose that faces +Z. */
final class VmcBody {
    /** In metres: the heights that a character is believed to have, and the one that it is given otherwise. */
    private static final float SHORTEST = 0.3f, TALLEST = 3, USUAL_HEIGHT = 1.7f;

    private final Humanoid body;
    private final Pose tPose;
    private final float metres;
    /** From model space to one with X left, Y up and Z ahead. */
    private final Quaternionf toBody;

    VmcBody(Humanoid body) {
        this.body = body;
        tPose = VrmTPose.of(body);
        metres = metresPerUnit(body.height());
        Vector3f up = body.up(new Vector3f()), forward = body.forward(new Vector3f());
        toBody = Rotations.fromAxes(up.cross(forward, new Vector3f()), up, forward, new Quaternionf())
                .conjugate();
    }

    private static float metresPerUnit(float height) {
        for (float unit : new float[] {1, 0.01f}) {
            if (height * unit >= SHORTEST && height * unit < TALLEST) {
                return unit;
            }
        }
        return USUAL_HEIGHT / height;
    }

    /** Each bone's transform from its parent in the T-pose. */
    Map<Slot, Reading> atRest() {
        return bones(tPose, new Quaternionf());
    }

    /** Each bone's transform from the nearest one above it, and the hips' from the origin, turned by {@code heading}. */
    Map<Slot, Reading> bones(Pose pose, Quaternionfc heading) {
        Map<Slot, Reading> inSpace = new EnumMap<>(Slot.class), local = new EnumMap<>(Slot.class);
        Quaternionf axes = heading.mul(toBody, new Quaternionf()), rest = new Quaternionf();
        body.joints().forEach((slot, joint) -> {
            Vector3f place = pose.modelPosition(joint, new Vector3f()).mul(metres);
            Quaternionf turn = pose.modelRotation(joint, new Quaternionf())
                    .premul(axes)
                    .mul(tPose.modelRotation(joint, rest).premul(toBody).conjugate());
            Reading own = new Reading(Rotations.rotate(axes, place, place), turn);
            Reading parent = above(slot, inSpace);
            inSpace.put(slot, own);
            if (parent != null) {
                Rotations.unrotate(parent.rotation(), place.sub(parent.position()), place);
                turn.premul(parent.rotation().conjugate(rest));
            }
            local.put(slot, new Reading(place, turn));
        });
        return local;
    }

    /** What the map holds for the nearest slot above this one. */
    static <T> @Nullable T above(Slot slot, Map<Slot, T> bySlot) {
        Slot parent = slot.parent();
        return parent == null ? null : bySlot.containsKey(parent) ? bySlot.get(parent) : above(parent, bySlot);
    }
}
