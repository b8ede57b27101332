package dev.sinew.bend;

import static dev.sinew.rig.definition.PlainData.list;
import static dev.sinew.rig.definition.PlainData.object;

import dev.sinew.InputException;
import dev.sinew.math.Rotations;
import dev.sinew.rig.Form;
import dev.sinew.rig.Forms;
import dev.sinew.rig.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** What counts as no bend: how the target and the chain's tip stood from the base, in the measuring frame. */
final class BendCalibration {
    private static final Vector3fc Z = new Vector3f(0, 0, 1);

    /** The chain's rest line, at no particular distance. */
    static final BendCalibration NONE = new BendCalibration(Z, new Quaternionf(), Z, null, null);

    static final Form<BendCalibration> FORM = Forms.of(
            BendCalibration::read,
            BendCalibration::write,
            object(
                    "type",
                    "object",
                    "properties",
                    object(
                            "position",
                            Forms.vector().schema(),
                            "rotation",
                            Forms.rotation().schema(),
                            "tip",
                            Forms.vector().schema(),
                            "axes",
                            Forms.rotation().schema(),
                            "origin",
                            Forms.vector().schema()),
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

    /** The measuring frame: from a base device's own axes or, with no such device, from model space. */
    final @Nullable Quaternionfc axes;

    private final @Nullable Quaternionfc givenAxes;
    /** In model space: a fixed point that the target is seen from, in place of the base. */
    final @Nullable Vector3fc origin;

    BendCalibration(
            Vector3fc position,
            Quaternionfc rotation,
            Vector3fc tip,
            @Nullable Quaternionfc axes,
            @Nullable Vector3fc origin) {
        if (!Float.isFinite(position.lengthSquared() + tip.lengthSquared() + rotation.lengthSquared())) {
            throw new InputException("a calibration must be finite. Bring the target nearer to the base.");
        }
        this.position = new Vector3f(position);
        this.tip = new Vector3f(tip);
        given = new Quaternionf(rotation);
        this.rotation = Rotations.normalize(new Quaternionf(rotation));
        givenAxes = axes;
        this.axes = axes == null ? null : Rotations.normalize(new Quaternionf(axes));
        this.origin = origin;
        toTarget = Rotations.fromTo(Z, position, new Quaternionf());
        toTip = Rotations.fromTo(Z, tip, new Quaternionf());
    }

    boolean isNone() {
        return equals(NONE);
    }

    private Object write() {
        Map<String, Object> data =
                new LinkedHashMap<>(object("position", list(position), "rotation", list(given), "tip", list(tip)));
        if (givenAxes != null) {
            data.put("axes", list(givenAxes));
        }
        if (origin != null) {
            data.put("origin", list(origin));
        }
        return data;
    }

    private static BendCalibration read(Value value) {
        value.allowOnly(List.of("position", "rotation", "tip", "axes", "origin"));
        Vector3f position = value.get("position").vector();
        Value turn = value.get("rotation"),
                tip = value.get("tip"),
                axes = value.get("axes"),
                origin = value.get("origin");
        Quaternionf rotation = turn.isPresent() ? asWritten(turn) : new Quaternionf();
        Vector3fc toTip = tip.isPresent() ? tip.vector() : Z;
        Quaternionf frame = axes.isPresent() ? asWritten(axes) : null;
        Vector3f point = origin.isPresent() ? origin.vector() : null;
        return value.here(() -> new BendCalibration(position, rotation, toTip, frame, point));
    }

    /** A rotation that is checked, but not normalised. */
    private static Quaternionf asWritten(Value rotation) {
        Quaternionf checked = rotation.rotation();
        float[] parts = rotation.numbers(4, "[x, y, z, w]");
        return checked.set(parts[0], parts[1], parts[2], parts[3]);
    }
}
