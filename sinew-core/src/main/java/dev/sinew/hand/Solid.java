package dev.sinew.hand;

import dev.sinew.InputException;
import dev.sinew.math.Scalars;
import dev.sinew.rig.Form;
import dev.sinew.rig.Forms;
import dev.sinew.rig.PlainData;
import dev.sinew.rig.Value;
import java.util.List;
import java.util.Map;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** What fingers wrap round: a sphere, capsule or box, centred on a target and sized in model units. Immutable. */
public final class Solid {
    private static final List<String> KINDS = List.of("sphere", "capsule", "box");

    /** The share of its size that counts as well inside. */
    private static final float CORE = 0.7f;

    static final Form<Solid> FORM = Forms.of(Solid::read, Solid::write, schema(), solid -> solid);

    // All three are the points within a radius of a box, which for a capsule is a line and for a sphere a point.
    private final Vector3fc size;
    private final float radius;

    private Solid(float x, float y, float z, float radius) {
        size = new Vector3f(x, y, z);
        this.radius = radius;
    }

    public static Solid sphere(float radius) {
        return capsule(radius, 0);
    }

    /** A capsule along the target's Y axis; {@code length} is that of its straight part. */
    public static Solid capsule(float radius, float length) {
        if (!(length >= 0 && Float.isFinite(length))) {
            throw new InputException("the length is " + length + "; it must be 0 or more");
        }
        return new Solid(0, length, 0, positive("radius", radius));
    }

    /** A box with sides of these whole lengths along the target's axes. */
    public static Solid box(float x, float y, float z) {
        return new Solid(positive("size", x), positive("size", y), positive("size", z), 0);
    }

    /** From the surface to a point of the solid's own space; negative inside. */
    float distance(float x, float y, float z) {
        float dx = Math.abs(x) - size.x() / 2, dy = Math.abs(y) - size.y() / 2, dz = Math.abs(z) - size.z() / 2;
        float ox = Math.max(dx, 0), oy = Math.max(dy, 0), oz = Math.max(dz, 0);
        return Scalars.sqrt(ox * ox + oy * oy + oz * oz) + Math.min(Math.max(dx, Math.max(dy, dz)), 0) - radius;
    }

    /** The least {@link #distance} along a line. It is convex there, so but for a sphere a golden-section search finds it. */
    float distance(Vector3fc from, Vector3fc to) {
        if (size.y() == 0) {
            float squared = from.distanceSquared(to);
            float share = squared > 0 ? (from.lengthSquared() - from.dot(to)) / squared : 0;
            return distanceAt(from, to, Scalars.clamp(share, 0, 1));
        }
        float golden = 0.618034f, low = 0, high = 1, left = 1 - golden, right = golden;
        float atLeft = distanceAt(from, to, left), atRight = distanceAt(from, to, right);
        for (int i = 0; i < 14; i++) {
            if (atLeft < atRight) {
                high = right;
                right = left;
                atRight = atLeft;
                left = high - golden * (high - low);
                atLeft = distanceAt(from, to, left);
            } else {
                low = left;
                left = right;
                atLeft = atRight;
                right = low + golden * (high - low);
                atRight = distanceAt(from, to, right);
            }
        }
        return Math.min(Math.min(atLeft, atRight), distanceAt(from, to, low == 0 ? 0 : high));
    }

    /** The nearest point of a box well inside the solid. What is within {@link #coreRadius} of it is well inside too. */
    Vector3f nearestInCore(Vector3fc point, Vector3f dest) {
        float half = CORE / 2;
        return dest.set(
                Scalars.clamp(point.x(), -half * size.x(), half * size.x()),
                Scalars.clamp(point.y(), -half * size.y(), half * size.y()),
                Scalars.clamp(point.z(), -half * size.z(), half * size.z()));
    }

    float coreRadius() {
        return CORE * radius;
    }

    private float distanceAt(Vector3fc from, Vector3fc to, float share) {
        return distance(
                Scalars.lerp(from.x(), to.x(), share),
                Scalars.lerp(from.y(), to.y(), share),
                Scalars.lerp(from.z(), to.z(), share));
    }

    private static float positive(String what, float value) {
        if (!(value > 0 && Float.isFinite(value))) {
            throw new InputException("the " + what + " is " + value + "; it must be more than 0");
        }
        return value;
    }

    private static Solid read(Value data) {
        if (data.allowOnly(KINDS).members().size() != 1) {
            throw data.error("give exactly one of \"sphere\", \"capsule\" and \"box\"");
        }
        if (data.get("box").isPresent()) {
            Vector3f size =
                    data.get("box").allowOnly(List.of("size")).get("size").vector();
            return data.get("box").here(() -> box(size.x, size.y, size.z));
        }
        boolean round = data.get("sphere").isPresent();
        Value sizes = data.get(round ? "sphere" : "capsule");
        sizes.allowOnly(round ? List.of("radius") : List.of("radius", "length"));
        float radius = sizes.get("radius").number();
        float length = round ? 0 : sizes.get("length").number();
        return sizes.here(() -> capsule(radius, length));
    }

    private Map<String, Object> write() {
        if (radius == 0) {
            return PlainData.object("box", PlainData.object("size", PlainData.list(size)));
        }
        Object length = size.y() == 0 ? null : PlainData.number(size.y());
        return PlainData.object(
                length == null ? "sphere" : "capsule",
                PlainData.object("radius", PlainData.number(radius), "length", length));
    }

    private static Map<String, Object> schema() {
        Map<String, Object> radius = PlainData.object("type", "number", "exclusiveMinimum", 0);
        Map<String, Object> length = PlainData.object("type", "number", "minimum", 0);
        Map<String, Object> kinds = PlainData.object(
                "sphere", Schemas.allOf(PlainData.object("radius", radius)),
                "capsule", Schemas.allOf(PlainData.object("radius", radius, "length", length)),
                "box", Schemas.allOf(PlainData.object("size", Forms.vector().schema())));
        return Schemas.oneOf(kinds);
    }

    @Override
    public String toString() {
        return write().toString();
    }
}
