package dev.sinew.shape.fit;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Vectors;
import dev.sinew.shape.parts.BodyPart;
import dev.sinew.shape.parts.Capsule;
import dev.sinew.shape.parts.Hull;
import dev.sinew.shape.parts.PosedCapsule;
import dev.sinew.shape.parts.Profile;
import dev.sinew.shape.parts.ShapeParts;
import dev.sinew.shape.parts.Sphere;
import dev.sinew.skeleton.Pose;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Collects a shape's parts, given in the model space of the reference pose, and puts each in its joint's space. */
final class PartsBuilder {
    final Humanoid body;
    final Pose reference;
    final Vector3fc up, forward;

    /** 1, or -1 where the left slots are on the body's right. */
    final float handedness;

    private final Map<BodyPart, Capsule> capsules = new EnumMap<>(BodyPart.class);
    private final List<Sphere> spheres = new ArrayList<>();
    private final List<Hull> hulls = new ArrayList<>();

    PartsBuilder(Humanoid body) {
        this.body = body;
        reference = body.referencePose(new Pose(body.skeleton()));
        up = body.up(new Vector3f());
        forward = body.forward(new Vector3f());
        handedness = PosedCapsule.handedness(body, reference);
    }

    Vector3f at(Slot slot) {
        return reference.modelPosition(body.joint(slot), new Vector3f());
    }

    /** Half way between a left slot and its mirror. */
    Vector3f middle(Slot left) {
        return at(left).lerp(at(left.mirror()), 0.5f);
    }

    /** Where a limb's bone ends. With no hand, a forearm goes on as far as the upper arm. */
    Vector3f end(Slot bone) {
        Slot next = Arrays.stream(Slot.values())
                .filter(slot -> slot.parent() == bone)
                .findFirst()
                .orElseThrow();
        return body.has(next)
                ? at(next)
                : at(Objects.requireNonNull(bone.parent())).lerp(at(bone), 2);
    }

    /** The slot itself if the body has it, else the nearest above it. */
    Slot present(Slot slot) {
        return body.has(slot) ? slot : present(Objects.requireNonNull(slot.parent()));
    }

    /** The unit vector that is nearest the way ahead, at right angles to a shaft. */
    Vector3f front(Vector3fc start, Vector3fc end) {
        Vector3f axis = end.sub(start, new Vector3f()), front = new Vector3f();
        Vectors.normalize(axis);
        return Vectors.normalize(Vectors.reject(forward, axis, front)) ? front : Vectors.perpendicular(axis, front);
    }

    void capsule(BodyPart part, Slot slot, Vector3fc start, Vector3fc end, Profile profile) {
        Vector3f front = reference.vectorFromModel(body.joint(slot), front(start, end), new Vector3f());
        capsules.put(part, new Capsule(slot, own(slot, start), own(slot, end), front, profile));
    }

    void sphere(Slot slot, Vector3fc centre, float radius, boolean held) {
        spheres.add(new Sphere(slot, own(slot, centre), radius, held));
    }

    void hull(Slot slot, List<Vector3f> points) {
        hulls.add(new Hull(slot, points.stream().map(point -> own(slot, point)).toList()));
    }

    /** Takes the capsules that are still missing from another shape. */
    ShapeParts build(Map<BodyPart, Capsule> fallback) {
        fallback.forEach(capsules::putIfAbsent);
        return new ShapeParts(capsules, spheres, hulls);
    }

    private Vector3f own(Slot slot, Vector3fc point) {
        return reference.pointFromModel(body.joint(slot), point, new Vector3f());
    }
}
