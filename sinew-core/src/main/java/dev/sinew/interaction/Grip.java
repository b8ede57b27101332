package dev.sinew.interaction;

import dev.sinew.InputException;
import dev.sinew.hand.GraspingHand;
import dev.sinew.hand.HandShape;
import dev.sinew.hand.Solid;
import dev.sinew.math.Rotations;
import dev.sinew.rig.Forms;
import java.util.Objects;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * How a hand takes hold of an object: where, how the palm lies, and what the fingers close on. It is in the object's
 * own axes and units and names no bones, so one grip serves every character and both hands. Immutable.
 *
 * <pre>{@code
 * Grip handle = Grip.at(0, 0.05f, 0).palm(1, 0, 0).fingers(0, 0, 1).solid(Solid.capsule(0.02f, 0.1f));
 * }</pre>
 */
public final class Grip {
    /** The part of the hand that goes to the grip's position. */
    public enum Contact {
        /** The middle of the palm's skin. */
        PALM,
        /** The tip of the index finger, as the grip's shape has it. */
        FINGERTIP
    }

    static final Grip DEFAULT = new Grip(
            new Vector3f(),
            new Vector3f(0, -1, 0),
            new Vector3f(0, 0, 1),
            HandShape.GRIP,
            null,
            new Quaternionf(),
            Contact.PALM);

    final Vector3fc position, palm, fingers;
    final HandShape shape;
    final @Nullable Solid solid;
    final Quaternionfc solidRotation;
    final Contact contact;

    /** In the object's space: where the hand touches, and the palm's axes. */
    final Vector3fc point;

    final Quaternionfc axes;
    /** The solid, from that point and in those axes. */
    final Vector3fc solidFromPalm;

    final Quaternionfc solidInPalm;
    /** False while {@link #palm} and {@link #fingers} lie along one line. */
    private final boolean oriented;

    private Grip(
            Vector3fc position,
            Vector3fc palm,
            Vector3fc fingers,
            HandShape shape,
            @Nullable Solid solid,
            Quaternionfc solidRotation,
            Contact contact) {
        this.position = position;
        this.palm = palm;
        this.fingers = fingers;
        this.shape = shape;
        this.solid = solid;
        this.solidRotation = solidRotation;
        this.contact = contact;
        oriented = palm.cross(fingers, new Vector3f()).length() > 1e-3f;
        axes = GraspingHand.palmAxes(new Vector3f(palm), new Vector3f(fingers), new Vector3f(), new Quaternionf());
        float depth = solid == null ? 0 : solid.extent(Rotations.unrotate(solidRotation, palm, new Vector3f()));
        point = position.fma(-depth, palm, new Vector3f());
        solidFromPalm = new Vector3f(0, -depth, 0);
        solidInPalm = axes.conjugate(new Quaternionf()).mul(solidRotation);
    }

    /** A grip at a point of the object, with the palm down (-Y), the fingers along +Z and {@link HandShape#GRIP}. */
    public static Grip at(float x, float y, float z) {
        Grip base = DEFAULT;
        Vector3fc position = Forms.vector().accept(new Vector3f(x, y, z));
        return new Grip(position, base.palm, base.fingers, base.shape, null, base.solidRotation, base.contact);
    }

    /** This grip with the way that the palm faces. */
    public Grip palm(float x, float y, float z) {
        return new Grip(position, direction(x, y, z), fingers, shape, solid, solidRotation, contact);
    }

    /** This grip with the way that the straight fingers point. Only the part across {@link #palm} counts. */
    public Grip fingers(float x, float y, float z) {
        return new Grip(position, palm, direction(x, y, z), shape, solid, solidRotation, contact);
    }

    /** This grip with the shape that the fingers close to. With a solid, it can only keep the index finger out. */
    public Grip shape(HandShape shape) {
        return new Grip(position, palm, fingers, shape, solid, solidRotation, contact);
    }

    /** This grip round a solid that is centred on its position. The palm lies on the surface. */
    public Grip solid(Solid solid) {
        return solid(solid, new Quaternionf());
    }

    /** This grip round a solid that is turned against the object's axes. */
    public Grip solid(Solid solid, Quaternionfc rotation) {
        return new Grip(position, palm, fingers, shape, solid, Forms.rotation().accept(rotation), contact);
    }

    /** This grip with the part of the hand that touches. */
    public Grip contact(Contact contact) {
        return new Grip(position, palm, fingers, shape, solid, solidRotation, contact);
    }

    /** The grip on the other side of the object's YZ plane, for the other hand. */
    public Grip mirrored() {
        Quaternionf turn =
                new Quaternionf(solidRotation.x(), -solidRotation.y(), -solidRotation.z(), solidRotation.w());
        return new Grip(mirror(position), mirror(palm), mirror(fingers), shape, solid, turn, contact);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Grip grip
                && position.equals(grip.position)
                && palm.equals(grip.palm)
                && fingers.equals(grip.fingers)
                && shape == grip.shape
                && Objects.equals(solid, grip.solid)
                && solidRotation.equals(grip.solidRotation)
                && contact == grip.contact;
    }

    @Override
    public int hashCode() {
        return Objects.hash(position, palm, fingers, shape, solid, solidRotation, contact);
    }

    Grip check() {
        if (!oriented) {
            throw new InputException("the palm faces the way that the fingers point, or against it."
                    + " Give a \"fingers\" that lies across \"palm\".");
        }
        return this;
    }

    private static Vector3fc direction(float x, float y, float z) {
        return Forms.direction().accept(new Vector3f(x, y, z));
    }

    private static Vector3f mirror(Vector3fc vector) {
        return new Vector3f(0 - vector.x(), vector.y(), vector.z());
    }
}
