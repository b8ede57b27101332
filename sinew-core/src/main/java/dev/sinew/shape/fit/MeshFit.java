package dev.sinew.shape.fit;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Vectors;
import dev.sinew.mesh.SkinnedMesh;
import dev.sinew.shape.parts.BodyPart;
import dev.sinew.shape.parts.Profile;
import dev.sinew.shape.parts.ShapeParts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** Fits a shape to a mesh in the reference pose. Its cost grows with the mesh only as far as reading it once does. */
public final class MeshFit {
    /** Points taken on the head or the trunk, and on a limb's bone: enough to fill a profile's cells. */
    private static final int MANY_POINTS = 9000, FEW_POINTS = 1500;

    /** Half the length of the head's shaft, as a share of its least half size. */
    private static final float HEAD_SHAFT = 0.4f;

    /** The share of a cloud at each end of a measure that may be spikes and fringes. */
    private static final float OUTLIERS = 0.03f;

    /** A limb's sphere is as wide as this share of the points round it. */
    private static final float SPHERE_COVER = 0.7f;

    /** Spheres along a forearm, a hand, and all that one hand holds. */
    private static final int FOREARM_SPHERES = 3, HAND_SPHERES = 3, HELD_SPHERES = 16;

    /** In leg lengths: a hull needs no two points that are nearer than this. */
    private static final float HULL_SPACING = 0.012f;

    private final PartsBuilder parts;
    private final float[] positions;
    private final int[] triangles;
    private final SkinOwners owners;

    private MeshFit(Humanoid body, SkinnedMesh mesh) {
        parts = new PartsBuilder(body);
        positions = mesh.positions(parts.reference, new float[3 * mesh.vertexCount()]);
        triangles = mesh.triangles();
        owners = new SkinOwners(parts, mesh, positions);
    }

    /** Empty if the mesh has nothing on the trunk. */
    public static Optional<ShapeParts> of(Humanoid body, SkinnedMesh mesh) {
        MeshFit fit = new MeshFit(body, mesh);
        Cloud trunk = fit.cloud(MeshFit::isTrunk, false, MANY_POINTS);
        if (trunk.isTooSmall() || !(body.legLength() > 0)) {
            return Optional.empty();
        }
        fit.trunk(trunk);
        fit.head();
        for (Slot.Side side : List.of(Slot.Side.LEFT, Slot.Side.RIGHT)) {
            fit.leg(side);
            fit.arm(side);
            fit.held(side);
        }
        fit.hulls();
        return Optional.of(
                RestClearance.of(body, fit.parts.build(JointEstimate.of(body).capsules())));
    }

    private static boolean isTrunk(Slot slot) {
        return slot.side() == Slot.Side.CENTER ? slot != Slot.HEAD : slot.on(Slot.Side.LEFT) == Slot.LEFT_SHOULDER;
    }

    private Cloud cloud(Predicate<Slot> chosen, boolean held, int count) {
        Set<Slot> slots = EnumSet.allOf(Slot.class);
        slots.removeIf(chosen.negate());
        IntPredicate belongs = vertex -> slots.contains(owners.slots[vertex]) && owners.held.get(vertex) == held;
        int[] corners = new int[triangles.length];
        int filled = 0;
        for (int i = 0; i < triangles.length; i += 3) {
            if (belongs.test(triangles[i]) || belongs.test(triangles[i + 1]) || belongs.test(triangles[i + 2])) {
                System.arraycopy(triangles, i, corners, filled, 3);
                filled += 3;
            }
        }
        return Cloud.on(positions, Arrays.copyOf(corners, filled), owners.slots, belongs, count);
    }

    private void trunk(Cloud trunk) {
        int last = TrunkSections.PARTS.size() - 1;
        for (int i = 0; i <= last; i++) {
            Vector3f start = TrunkSections.border(parts, i), end = TrunkSections.border(parts, i + 1);
            Cloud section = trunk.slice(start, end, 0, 1);
            if (!section.isTooSmall()) {
                Vector3f shift = sideways(section, start, end);
                Profile profile = ProfileFit.of(parts, trunk, start.add(shift), end.add(shift), i > 0, i < last);
                parts.capsule(TrunkSections.PARTS.get(i), section.mainSlot(), start, end, profile);
            }
        }
    }

    /** From a line to the middle of a cloud round it, at right angles. */
    private static Vector3f sideways(Cloud cloud, Vector3fc start, Vector3fc end) {
        Vector3f shift = cloud.mean().sub(start);
        return Vectors.reject(shift, end.sub(start, new Vector3f()).normalize(), shift);
    }

    private void head() {
        Cloud head = cloud(slot -> slot == Slot.HEAD, false, MANY_POINTS);
        if (head.isTooSmall()) {
            return;
        }
        Vector3f centre = new Vector3f();
        float least = Float.POSITIVE_INFINITY;
        for (Vector3fc axis : List.of(parts.up, parts.forward, parts.up.cross(parts.forward, new Vector3f()))) {
            float low = head.quantile(axis::dot, OUTLIERS), high = head.quantile(axis::dot, 1 - OUTLIERS);
            centre.fma((low + high) / 2, axis);
            least = Math.min(least, (high - low) / 2);
        }
        Vector3f start = centre.fma(-HEAD_SHAFT * least, parts.up, new Vector3f());
        Vector3f end = centre.fma(HEAD_SHAFT * least, parts.up, new Vector3f());
        if (start.distance(end) > 0) {
            parts.capsule(BodyPart.HEAD, Slot.HEAD, start, end, ProfileFit.of(parts, head, start, end, false, false));
        }
    }

    private void leg(Slot.Side side) {
        Slot thigh = Slot.LEFT_UPPER_LEG.on(side), shin = Slot.LEFT_LOWER_LEG.on(side), foot = Slot.LEFT_FOOT.on(side);
        Cloud thighSkin = cloud(slot -> slot == thigh, false, FEW_POINTS);
        Cloud shinSkin = cloud(slot -> slot == shin, false, FEW_POINTS);
        Cloud shoe = cloud(slot -> ShapeParts.isUnder(foot, slot), false, FEW_POINTS);
        bone(BodyPart.LEFT_THIGH.on(side), thighSkin);
        bone(BodyPart.LEFT_SHIN.on(side), shinSkin);
        spheres(shinSkin, parts.at(shin), parts.at(foot), 2, shin);
        if (!shoe.isTooSmall()) {
            Vector3f heel = parts.forward.mul(shoe.quantile(parts.forward::dot, 0), new Vector3f());
            spheres(shoe, heel, parts.forward.mul(shoe.quantile(parts.forward::dot, 1), new Vector3f()), 2, foot);
        }
    }

    private void arm(Slot.Side side) {
        Slot upper = Slot.LEFT_UPPER_ARM.on(side), lower = Slot.LEFT_LOWER_ARM.on(side);
        Cloud upperSkin = cloud(slot -> slot == upper, false, FEW_POINTS);
        Cloud skin = cloud(slot -> ShapeParts.isUnder(lower, slot), false, 2 * FEW_POINTS);
        Vector3f elbow = parts.at(lower), wrist = parts.end(lower);
        bone(BodyPart.LEFT_UPPER_ARM.on(side), upperSkin);
        bone(BodyPart.LEFT_FOREARM.on(side), skin);
        // Nearer the shoulder, an arm is meant to run into the trunk.
        spheres(upperSkin, parts.at(upper).lerp(elbow, 2 / 3f), elbow, 1, upper);
        spheres(skin, elbow, wrist, FOREARM_SPHERES, lower);
        Cloud hand = skin.slice(elbow, wrist, 1, Float.POSITIVE_INFINITY);
        if (!hand.isTooSmall()) {
            Vector3f along = wrist.sub(elbow, new Vector3f()).normalize();
            Vector3f tip = wrist.fma(hand.quantile(along::dot, 1) - along.dot(wrist), along, new Vector3f());
            spheres(hand, wrist, tip, HAND_SPHERES, null);
        }
    }

    private void bone(BodyPart part, Cloud skin) {
        Vector3f start = parts.at(part.slot), end = parts.end(part.slot);
        Cloud shaft = skin.slice(start, end, 0, 1);
        if (!shaft.isTooSmall()) {
            Vector3f shift = sideways(shaft, start, end);
            parts.capsule(
                    part,
                    part.slot,
                    start.add(shift),
                    end.add(shift),
                    ProfileFit.of(parts, skin, start, end, true, true));
        }
    }

    /** One in each of so many slices between two places, on the given slot or else on the one that carries the slice. */
    private void spheres(Cloud skin, Vector3fc start, Vector3fc end, int count, @Nullable Slot slot) {
        Vector3f axis = end.sub(start, new Vector3f()).normalize(), offset = new Vector3f();
        for (int i = 0; i < count; i++) {
            Cloud slice = skin.slice(start, end, (float) i / count, (i + 1f) / count);
            if (!slice.isTooSmall()) {
                Vector3f centre = slice.mean();
                float radius = slice.quantile(
                        point -> Vectors.reject(point.sub(centre, offset), axis, offset)
                                .length(),
                        SPHERE_COVER);
                parts.sphere(slot != null ? slot : slice.mainSlot(), centre, radius, false);
            }
        }
    }

    /** Halves the cloud along its longest side again and again, and puts a sphere in each piece. */
    private void held(Slot.Side side) {
        List<Cloud> pieces = new ArrayList<>();
        pieces.add(cloud(slot -> slot.side() == side, true, FEW_POINTS));
        while (pieces.size() < HELD_SPHERES && !pieces.get(0).isTooSmall()) {
            Cloud piece = pieces.remove(0);
            Vector3fc longest = Collections.max(
                    Directions.FEW,
                    Comparator.comparingDouble(way -> piece.quantile(way::dot, 1) - piece.quantile(way::dot, 0)));
            float middle = piece.quantile(longest::dot, 0.5f);
            pieces.add(piece.where(point -> point.dot(longest) < middle));
            pieces.add(piece.where(point -> point.dot(longest) >= middle));
        }
        for (Cloud piece : pieces) {
            if (!piece.isTooSmall()) {
                Vector3f centre = piece.mean();
                parts.sphere(piece.mainSlot(), centre, piece.quantile(centre::distance, OUTLIERS), true);
            }
        }
    }

    private void hulls() {
        Map<Slot, List<Integer>> bySlot = new EnumMap<>(Slot.class);
        for (int vertex = 0; vertex < owners.slots.length; vertex++) {
            Slot slot = owners.slots[vertex];
            if (slot != null && !owners.held.get(vertex)) {
                bySlot.computeIfAbsent(slot, unused -> new ArrayList<>()).add(vertex);
            }
        }
        bySlot.forEach((slot, vertices) -> {
            boolean finger = ShapeParts.isUnder(Slot.LEFT_HAND.on(slot.side()), slot.parent());
            parts.hull(
                    slot,
                    outermost(
                            vertices.stream().mapToInt(v -> 3 * v).toArray(),
                            finger ? Directions.FEW : Directions.MANY));
        });
    }

    /** @param starts where each vertex's coordinates start */
    private List<Vector3f> outermost(int[] starts, List<Vector3fc> directions) {
        List<Vector3f> points = new ArrayList<>();
        for (Vector3fc way : directions) {
            float x = way.x(), y = way.y(), z = way.z(), most = Float.NEGATIVE_INFINITY;
            int best = starts[0];
            for (int at : starts) {
                float out = x * positions[at] + y * positions[at + 1] + z * positions[at + 2];
                if (out > most) {
                    most = out;
                    best = at;
                }
            }
            Vector3f point = Cloud.point(positions, best / 3);
            if (points.stream().noneMatch(kept -> kept.distance(point) < HULL_SPACING * parts.body.legLength())) {
                points.add(point);
            }
        }
        return points;
    }
}
