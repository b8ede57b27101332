package dev.sinew.io.format;

import dev.sinew.clip.Clip;
import dev.sinew.clip.Track;
import dev.sinew.io.appearance.Appearance;
import dev.sinew.io.appearance.MorphTarget;
import dev.sinew.io.appearance.MorphTrack;
import dev.sinew.mesh.MeshPart;
import dev.sinew.mesh.SkinnedMesh;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.skeleton.SkeletonHints;
import dev.sinew.skeleton.Skin;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * A joint that is put into a skeleton, between a body and its parent. It has no transform of its own, so nothing moves.
 * It takes the index of its first child, and the joints from there on move up by one.
 */
public final class AddedRoot {
    /** Its index in the new skeleton. */
    public final int joint;
    /** The new skeleton, whose hints have no samples yet. */
    public final Skeleton skeleton;

    private final Skeleton old;

    /**
     * Goes above these joints, and above any of the skin's bones beside them.
     *
     * @param tops what the body hangs from
     */
    public AddedRoot(Skeleton old, int[] tops) {
        this.old = old;
        int parent = IntStream.of(tops)
                .map(old::parent)
                .reduce((a, b) -> a == Skeleton.NONE || b == Skeleton.NONE ? Skeleton.NONE : old.commonAncestor(a, b))
                .orElseThrow();
        BitSet bodily = new BitSet(), skinned = new BitSet(), children = new BitSet();
        IntStream.of(tops).forEach(bodily::set);
        for (int i = old.jointCount() - 1; i >= 0; i--) {
            if (bodily.get(i) || old.hints().isSkinned(i)) {
                children.set(i, old.parent(i) == parent);
                if (old.parent(i) != Skeleton.NONE) {
                    bodily.set(old.parent(i));
                }
            }
        }
        joint = children.nextSetBit(0);
        Skeleton.Builder builder = Skeleton.builder();
        for (int i = 0; i < old.jointCount(); i++) {
            if (i == joint) {
                builder.add(freeName(old), parent, 0, 0, 0);
            }
            builder.add(
                    old.name(i),
                    children.get(i) ? joint : moved(old.parent(i)),
                    old.restTranslation(i, new Vector3f()),
                    old.restRotation(i, new Quaternionf()),
                    old.restScale(i, new Vector3f()));
            skinned.set(moved(i), old.hints().isSkinned(i));
        }
        skinned.set(joint, !skinned.isEmpty());
        Map<String, Integer> slots = new TreeMap<>(old.hints().slots());
        slots.replaceAll((slot, index) -> moved(index));
        skeleton = builder.build()
                .withHints(SkeletonHints.NONE
                        .withSlots(slots)
                        .withSkinned(skinned)
                        .withSprings(old.hints().springs().renumbered(this::moved)));
    }

    private static String freeName(Skeleton skeleton) {
        Set<String> taken = skeleton.names().stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
        String name = "Root";
        for (int number = 2; taken.contains(name.toLowerCase(Locale.ROOT)); number++) {
            name = "Root" + number;
        }
        return name;
    }

    /** An old joint's index in the new skeleton. */
    public int moved(int index) {
        return index >= joint ? index + 1 : index;
    }

    public Contents moved(Contents contents) {
        Map<Integer, List<MorphTrack>> morphs = new TreeMap<>(contents.addedMorphs());
        morphs.replaceAll((clip, tracks) -> moved(tracks));
        return new Contents(
                skeleton,
                contents.clips().stream().map(this::moved).toList(),
                contents.skins().stream().map(this::moved).toList(),
                contents.warnings(),
                contents.original().withRoot(this),
                contents.clipOrigins(),
                contents.cuts(),
                morphs);
    }

    private List<MorphTrack> moved(List<MorphTrack> tracks) {
        return tracks.stream()
                .map(it -> new MorphTrack(moved(it.node()), it.target(), it.times(), it.weights()))
                .toList();
    }

    public Clip moved(Clip clip) {
        Clip.Builder builder = Clip.builder(skeleton, clip.name()).duration(clip.duration());
        clip.tracks().forEach(track -> builder.track(new Track(moved(track.joint()), track.property(), track.curve())));
        return builder.build();
    }

    /** A clip of the new skeleton on the old one, without the root's tracks. */
    public Clip without(Clip clip) {
        Clip.Builder builder = Clip.builder(old, clip.name()).duration(clip.duration());
        for (Track track : clip.tracks()) {
            if (track.joint() != joint) {
                int index = track.joint() > joint ? track.joint() - 1 : track.joint();
                builder.track(new Track(index, track.property(), track.curve()));
            }
        }
        return builder.build();
    }

    /** A skin with joints under the root gets the root as its last, since engines take only a skin's joints for bones. */
    public Skin moved(Skin skin) {
        List<Integer> joints = new ArrayList<>();
        List<Matrix4f> inverseBinds = new ArrayList<>();
        int highest = -1;
        for (int i = 0; i < skin.size(); i++) {
            joints.add(moved(skin.joint(i)));
            inverseBinds.add(skin.inverseBind(i, new Matrix4f()));
            if (skeleton.isAncestor(joint, joints.get(i)) && (highest < 0 || joints.get(i) < joints.get(highest))) {
                highest = i;
            }
        }
        if (highest >= 0) {
            // As if it had been bound where it rests, seen from the highest of those.
            Pose rest = new Pose(skeleton);
            Matrix4f inverseBind = rest.modelMatrix(joint, new Matrix4f())
                    .invertAffine()
                    .mulAffine(rest.modelMatrix(joints.get(highest), new Matrix4f()))
                    .mulAffine(inverseBinds.get(highest));
            joints.add(joint);
            inverseBinds.add(inverseBind.isFinite() ? inverseBind : new Matrix4f());
        }
        return new Skin(joints.stream().mapToInt(Integer::intValue).toArray(), inverseBinds);
    }

    /** What an original has to say, for the new skeleton. */
    public Original over(Original original) {
        return new Original() {
            @Override
            public SkinnedMesh mesh(Skeleton rooted) {
                return moved(original.mesh(old), rooted);
            }

            @Override
            public List<Appearance> appearances(Consumer<String> warnings) {
                return original.appearances(warnings).stream()
                        .map(it ->
                                new Appearance(moved(it.node()), it.material(), it.normals(), it.uvs(), it.colours()))
                        .toList();
            }

            @Override
            public OptionalDouble frameRate() {
                return original.frameRate();
            }

            @Override
            public List<MorphTarget> morphTargets() {
                return original.morphTargets();
            }

            @Override
            public List<MorphTrack> morphTracks(int clip) {
                return moved(original.morphTracks(clip));
            }
        };
    }

    private SkinnedMesh moved(SkinnedMesh mesh, Skeleton rooted) {
        SkinnedMesh.Builder builder = SkinnedMesh.builder(rooted);
        IdentityHashMap<Skin, Skin> skins = new IdentityHashMap<>();
        for (MeshPart part : mesh.parts()) {
            if (part.isRigid()) {
                builder.addRigid(
                        part.name(),
                        part.points(),
                        part.triangles(),
                        moved(part.skin().joint(0)));
                continue;
            }
            int first = part.firstVertex(), count = part.vertexCount();
            int width = IntStream.range(first, first + count)
                    .map(mesh::influenceCount)
                    .max()
                    .orElse(1);
            int[] joints = new int[width * count];
            float[] weights = new float[width * count];
            for (int vertex = 0; vertex < count; vertex++) {
                for (int i = 0; i < mesh.influenceCount(first + vertex); i++) {
                    joints[width * vertex + i] = part.skinJoint(first + vertex, i);
                    weights[width * vertex + i] = mesh.weight(first + vertex, i);
                }
            }
            Skin skin = skins.computeIfAbsent(part.skin(), this::moved);
            builder.addSkinned(part.name(), part.points(), part.triangles(), skin, joints, weights);
        }
        return builder.build();
    }
}
