package dev.sinew.skeleton;

import dev.sinew.InputException;
import dev.sinew.Internal;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a loader knows about a skeleton beyond its joints. All of it is optional; humanoid detection uses what there
 * is. Immutable.
 */
public final class SkeletonHints {
    /** Nothing known. */
    public static final SkeletonHints NONE =
            new SkeletonHints(Map.of(), new BitSet(), List.of(), null, null, SpringSet.NONE);

    private final Map<String, Integer> slots;
    private final BitSet skinned;
    private final List<float[]> samples;
    private final float @Nullable [] bindPose;
    private final @Nullable MeshSource mesh;
    private final SpringSet springs;

    private SkeletonHints(
            Map<String, Integer> slots,
            BitSet skinned,
            List<float[]> samples,
            float @Nullable [] bindPose,
            @Nullable MeshSource mesh,
            SpringSet springs) {
        this.slots = slots;
        this.skinned = skinned;
        this.samples = samples;
        this.bindPose = bindPose;
        this.mesh = mesh;
        this.springs = springs;
    }

    /** With the file's own humanoid map, from VRM 1.0 slot names to joints. */
    public SkeletonHints withSlots(Map<String, Integer> slots) {
        return new SkeletonHints(
                Collections.unmodifiableMap(new TreeMap<>(slots)), skinned, samples, bindPose, mesh, springs);
    }

    /** With the joints that belong to a skin. */
    public SkeletonHints withSkinned(BitSet joints) {
        return new SkeletonHints(slots, (BitSet) joints.clone(), samples, bindPose, mesh, springs);
    }

    /** With poses spread over the character's own clips, which show how it stands and bends. They are copied. */
    public SkeletonHints withSamples(List<Pose> poses) {
        return new SkeletonHints(
                slots,
                skinned,
                poses.stream().map(pose -> pose.locals().clone()).toList(),
                bindPose,
                mesh,
                springs);
    }

    /** With the pose that the skin was bound in, which stands in for a rest pose that is not standing. It is copied. */
    public SkeletonHints withBindPose(Pose pose) {
        return new SkeletonHints(slots, skinned, samples, pose.locals().clone(), mesh, springs);
    }

    /** With the way to the character's mesh, which is read only when something needs it. */
    @Internal
    public SkeletonHints withMesh(MeshSource source) {
        return new SkeletonHints(slots, skinned, samples, bindPose, source, springs);
    }

    /** With the springs that the file has for hair and clothes. */
    @Internal
    public SkeletonHints withSprings(SpringSet set) {
        return new SkeletonHints(slots, skinned, samples, bindPose, mesh, set);
    }

    @Internal
    public SpringSet springs() {
        return springs;
    }

    @Internal
    public Optional<MeshSource> mesh() {
        return Optional.ofNullable(mesh);
    }

    /** Whether a skin's joint moves some of the mesh, as a control does not. Where weights are not known, all do. */
    @Internal
    public boolean holdsSkin(int joint) {
        return isSkinned(joint) && (mesh == null || mesh.holdsSkin(joint));
    }

    /** The file's own humanoid map, from VRM 1.0 slot names to joints; empty if it has none. */
    public Map<String, Integer> slots() {
        return slots;
    }

    /** Whether the joint is known to belong to a skin. */
    public boolean isSkinned(int joint) {
        return skinned.get(joint);
    }

    public int sampleCount() {
        return samples.size();
    }

    /** One of the poses taken from the character's clips. */
    public Pose sample(int index, Pose dest) {
        return dest.setLocals(samples.get(index));
    }

    /** The pose that the skin was bound in, if it is known. */
    public Optional<Pose> bindPose(Pose dest) {
        return Optional.ofNullable(bindPose).map(dest::setLocals);
    }

    void checkFits(int jointCount) {
        springs.checkFits(jointCount);
        slots.forEach((slot, joint) -> {
            if (joint < 0 || joint >= jointCount) {
                throw new InputException("slot " + slot + ": no joint " + joint + " among " + jointCount);
            }
        });
        if (Stream.concat(samples.stream(), Stream.ofNullable(bindPose))
                .anyMatch(locals -> locals.length != jointCount * Pose.STRIDE)) {
            throw new InputException("a sample or bind pose is not of this skeleton's " + jointCount + " joints");
        }
    }
}
