package dev.sinew.interaction;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** What one hand is asked for in a frame, in model space. */
final class HandGoal {
    /** Where the hand touches, and the palm's axes there. */
    final Vector3f point = new Vector3f();

    final Quaternionf axes = new Quaternionf();
    /** The part of the hand that touches, in the wrist's own space. */
    final Vector3f contact = new Vector3f();
    /** From the animation (0) to there (1). */
    float weight;
    /** From 0 to 1: how far the body may follow, and how far the head turns to look. */
    float lean, look;

    void set(HandGoal other) {
        point.set(other.point);
        axes.set(other.axes);
        contact.set(other.contact);
        weight = other.weight;
        lean = other.lean;
        look = other.look;
    }

    /** Adds another goal that has this much weight left. The place is the mean by weight. */
    void add(HandGoal other, float otherWeight) {
        if (!(otherWeight > 0)) {
            return;
        }
        if (!(weight > 0)) {
            set(other);
            weight = otherWeight;
            return;
        }
        float share = otherWeight / (weight + otherWeight);
        point.lerp(other.point, share);
        Rotations.normalize(Rotations.slerp(axes, other.axes, share, axes));
        contact.lerp(other.contact, share);
        lean = Scalars.lerp(lean, other.lean, share);
        look = Scalars.lerp(look, other.look, share);
        weight = Math.min(1, weight + otherWeight);
    }

    void visitState(StateVisitor visitor) {
        visitor.vector(point);
        visitor.rotation(axes);
        visitor.vector(contact);
        weight = visitor.number(weight);
        lean = visitor.number(lean);
        look = visitor.number(look);
    }
}
