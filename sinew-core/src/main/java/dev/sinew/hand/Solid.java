package dev.sinew.hand;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.math.Scalars;
import dev.sinew.math.Vectors;
import dev.sinew.rig.Form;
import dev.sinew.rig.Forms;
import dev.sinew.rig.Value;
import dev.sinew.rig.definition.PlainData;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** What fingers wrap round: a sphere, capsule or box, centred on a target and sized in model units. Immutable. */
public final class Solid {
    private static final List<String> KINDS = List.of("sphere", "capsule", "box");

    /** The share of its size that counts as well inside. */
    private static final float CORE = 0.7f;

    @Internal
    public static final Form<Solid> FORM = Forms.of(Solid::read, Solid::write, schema(), solid -> solid);

    // All three are the points within a radius of a box, which for a capsule is a line and for a sphere a point.
    private final Vector3fc size;
    private final float radius;

    private Solid(float x, float y, float z, float radius) {
        size = new Vector3f(x, y, z);
        this.radius = radius;
    }

    /** A sphere with a radius in model units. */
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

    /** From the centre to the surface, along a unit direction of the solid's own space. */
    @Internal
    public float extent(Vector3fc direction) {
        float inside = 0, outside = size.length() + 2 * radius;
        for (int i = 0; i < 24; i++) {
            float at = (inside + outside) / 2;
            if (distance(at * direction.x(), at * direction.y(), at * direction.z()) < 0) {
                inside = at;
            } else {
                outside = at;
            }
        }
        return outside;
    }

    /** From the surface to a point of the solid's own space; negative inside. */
    float distance(float x, float y, float z) {
        float dx = Math.abs(x) - size.x() / 2, dy = Math.abs(y) - size.y() / 2, dz = Math.abs(z) - size.z() / 2;
        float ox = positivePart(dx), oy = positivePart(dy), oz = positivePart(dz);
        float squared = ox * ox + oy * oy + oz * oz;
        return (squared > 0 ? Scalars.sqrt(squared) : Math.max(dx, Math.max(dy, dz))) - radius;
    }

    /** The least {@link #distance} along a line. */
    float distance(Vector3fc from, Vector3fc to) {
        float least = approach(from, to);
        return radius > 0 || least > 1e-3f * from.distance(to) ? least : Math.min(least, deepest(from, to));
    }

    /** The same, except that for a line that enters a box it may be anything from there up to about 0. */
    float approach(Vector3fc from, Vector3fc to) {
        return radius > 0 ? approachAxis(from, to) - radius : approachBox(from, to);
    }

    /** The line is nearest to the Y axis at one share. If that is past an end of the shaft, that end is nearest. */
    private float approachAxis(Vector3fc from, Vector3fc to) {
        float x = from.x(), y = from.y(), z = from.z(), dx = to.x() - x, dy = to.y() - y, dz = to.z() - z;
        float toward = -(x * dx + z * dz), flat = dx * dx + dz * dz, half = size.y() / 2;
        float share = shareOf(toward, flat), height = y + share * dy;
        if (Math.abs(height) > half) {
            share = shareOf(toward - (y - Math.copySign(half, height)) * dy, flat + dy * dy);
        }
        return Vector3f.length(x + share * dx, outside(y + share * dy, size.y()), z + share * dz);
    }

    private static float shareOf(float part, float whole) {
        return part <= 0 ? 0 : part >= whole ? 1 : part / whole;
    }

    private float approachBox(Vector3fc from, Vector3fc to) {
        // The squared distance to the inner box is convex and piecewise quadratic along the line, so a Newton step is
        // exact within a piece. The bracket keeps the steps from cycling between pieces.
        float dx = to.x() - from.x(), dy = to.y() - from.y(), dz = to.z() - from.z();
        float low = -1, high = 2, share = 0.5f;
        for (int i = 0; i < 12; i++) {
            float x = outside(from.x() + share * dx, size.x());
            float y = outside(from.y() + share * dy, size.y());
            float z = outside(from.z() + share * dz, size.z());
            float slope = x * dx + y * dy + z * dz;
            if (slope == 0) {
                break;
            }
            low = slope < 0 ? share : low;
            high = slope > 0 ? share : high;
            float curvature = (x == 0 ? 0 : dx * dx) + (y == 0 ? 0 : dy * dy) + (z == 0 ? 0 : dz * dz);
            float next = Scalars.clamp(share - slope / curvature, 0, 1);
            if (!(Math.abs(next - share) > 1e-4f)) {
                break;
            }
            share = next > low && next < high ? next : (Math.max(low, 0) + Math.min(high, 1)) / 2;
        }
        return distanceAt(from, to, share);
    }

    private static float outside(float coordinate, float side) {
        return positivePart(coordinate - side / 2) - positivePart(-coordinate - side / 2);
    }

    /** The greater of this and 0, at a fraction of the cost of {@link Math#max}. */
    private static float positivePart(float value) {
        return (value + Math.abs(value)) / 2;
    }

    /** The least {@link #distance} along a line that may enter the box, by golden-section search: it is convex. */
    private float deepest(Vector3fc from, Vector3fc to) {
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

    /** It is all that lies within {@link #rounding} of a box with these sides: a line for a capsule, a point for a sphere. */
    @Internal
    public Vector3fc innerBox() {
        return size;
    }

    /** 0 for a box. */
    @Internal
    public float rounding() {
        return radius;
    }

    /** From the surface to a point of its own space, negative inside, with the unit direction of the shortest way out. */
    @Internal
    public float distanceAndNormal(Vector3fc point, Vector3f normal) {
        normal.set(outside(point.x(), size.x()), outside(point.y(), size.y()), outside(point.z(), size.z()));
        if (!Vectors.normalize(normal)) {
            point.absolute(normal).fma(-0.5f, size);
            int face = normal.x >= normal.y && normal.x >= normal.z ? 0 : normal.y >= normal.z ? 1 : 2;
            normal.zero().setComponent(face, point.get(face) < 0 ? -1 : 1);
        }
        return distance(point.x(), point.y(), point.z());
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
    public boolean equals(@Nullable Object other) {
        return other instanceof Solid solid && size.equals(solid.size) && radius == solid.radius;
    }

    @Override
    public int hashCode() {
        return Objects.hash(size, radius);
    }

    @Override
    public String toString() {
        return write().toString();
    }
}
