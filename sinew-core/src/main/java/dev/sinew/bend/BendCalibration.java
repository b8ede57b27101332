package dev.sinew.bend;

import static dev.sinew.rig.definition.PlainData.list;
import static dev.sinew.rig.definition.PlainData.object;

import dev.sinew.InputException;
import dev.sinew.math.Rotations;
import dev.sinew.rig.Form;
import dev.sinew.rig.Forms;
import dev.sinew.rig.Value;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** What counts as no bend: how the target and the chain's tip stood from the base, in the measuring frame. */
final class BendCalibration {
    private static final Vector3fc Z = new Vector3f(0, 0, 1);

    /** The chain's rest line, at no particular distance. */
    static final BendCalibration NONE = new BendCalibration(Z, new Quaternionf(), Z);

    static final Form<BendCalibration> FORM = Forms.of(
            BendCalibration::read,
            zero -> object("position", list(zero.position), "rotation", list(zero.given), "tip", list(zero.tip)),
            object(
                    "type",
                    "object",
                    "properties",
                    object(
                            "position", Forms.vector().schema(),
                            "rotation", Forms.rotation().schema(),
                            "tip", Forms.vector().schema()),
                    "required",
                    List.of("position"),
                    "additionalProperties",
                    false),
            zero -> zero);

    final Vector3fc position;
    final Quaternionfc rotation;
    /** The shortest turns from Z to the target and to the tip. */
    final Quaternionfc toTarget;

    final Quaternionfc toTip;
    /** The rotation before it was normalised, so that what is written reads back to the bit. */
    private final Quaternionfc given;

    private final Vector3fc tip;

    BendCalibration(Vector3fc position, Quaternionfc rotation, Vector3fc tip) {
        if (!Float.isFinite(position.lengthSquared() + tip.lengthSquared() + rotation.lengthSquared())) {
            throw new InputException("a calibration must be finite. Bring the target nearer to the base.");
        }
        this.position = new Vector3f(position);
        this.tip = new Vector3f(tip);
        given = new Quaternionf(rotation);
        this.rotation = Rotations.normalize(new Quaternionf(rotation));
        toTarget = Rotations.fromTo(Z, position, new Quaternionf());
        toTip = Rotations.fromTo(Z, tip, new Quaternionf());
    }

    boolean isNone() {
        return equals(NONE);
    }

    private static BendCalibration read(Value value) {
        value.allowOnly(List.of("position", "rotation", "tip"));
        Vector3f position = value.get("position").vector();
        Value turn = value.get("rotation"), tip = value.get("tip");
        Quaternionf rotation = turn.isPresent() ? turn.rotation() : new Quaternionf();
        if (turn.isPresent()) {
            float[] parts = turn.numbers(4, "[x, y, z, w]");
            rotation.set(parts[0], parts[1], parts[2], parts[3]);
        }
        Vector3fc toTip = tip.isPresent() ? tip.vector() : Z;
        return value.here(() -> new BendCalibration(position, rotation, toTip));
    }
}
