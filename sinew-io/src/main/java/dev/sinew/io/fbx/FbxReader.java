package dev.sinew.io.fbx;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.clip.Curve;
import dev.sinew.clip.Property;
import dev.sinew.clip.Track;
import dev.sinew.io.fbx.animation.Take;
import dev.sinew.io.fbx.animation.TakeReader;
import dev.sinew.io.fbx.container.Container;
import dev.sinew.io.fbx.container.MemoryBudget;
import dev.sinew.io.fbx.mesh.SceneMeshes;
import dev.sinew.io.fbx.scene.Document;
import dev.sinew.io.fbx.scene.Joints;
import dev.sinew.io.fbx.scene.Locals;
import dev.sinew.io.fbx.scene.SceneNode;
import dev.sinew.io.fbx.scene.Space;
import dev.sinew.io.format.Contents;
import dev.sinew.io.format.ModelFile;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.skeleton.SkeletonHints;
import dev.sinew.skeleton.Skin;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Reads a file's nodes as joints and its takes as clips. Errors name the byte, line or object, but not the file. */
final class FbxReader {
    /** About what a node takes in each take, before any keys. */
    private static final int NODE_BYTES = 64;

    private FbxReader() {}

    static Contents read(ModelFile file) throws IOException {
        Document document = new Document(Container.parse(file.bytes()));
        List<SceneNode> nodes = SceneNode.all(document);
        if (nodes.isEmpty()) {
            throw new InputException("the scene has no nodes. Export it again with the character selected.");
        }
        List<Take> takes = Take.all(document);
        MemoryBudget memory = new MemoryBudget("its keys");
        List<List<Locals>> poses = poses(nodes, takes, document.space(), memory);
        Joints joints = new Joints(nodes, poses);
        Set<String> warnings = new LinkedHashSet<>();
        SceneMeshes meshes = new SceneMeshes(document, joints, file, warnings::add);
        List<Skin> skins = meshes.skins();
        Skeleton skeleton = joints.skeleton().withHints(hints(joints, skins));
        List<Clip> clips = new ArrayList<>();
        for (int i = 0; i < takes.size(); i++) {
            clips.add(clip(skeleton, takes.get(i), joints.ofJoints(poses.get(i + 1), memory), joints.rest()));
        }
        return new Contents(
                skeleton, clips, skins, List.copyOf(warnings), new FbxOriginal(document, joints, meshes, takes, clips));
    }

    /** The nodes' transforms in the static pose, and then in each take. */
    private static List<List<Locals>> poses(List<SceneNode> nodes, List<Take> takes, Space space, MemoryBudget memory) {
        List<Locals> rest =
                nodes.stream().map(node -> Locals.atRest(node, space)).toList();
        List<List<Locals>> poses = new ArrayList<>(List.of(rest));
        memory.spend(3L * NODE_BYTES * nodes.size() * takes.size());
        for (Take take : takes) {
            TakeReader reader = new TakeReader(take, space, memory);
            poses.add(IntStream.range(0, nodes.size())
                    .mapToObj(node -> reader.locals(nodes.get(node), rest.get(node)))
                    .toList());
        }
        return poses;
    }

    private static SkeletonHints hints(Joints joints, List<Skin> skins) {
        BitSet skinned = new BitSet();
        skins.forEach(skin -> IntStream.range(0, skin.size()).map(skin::joint).forEach(skinned::set));
        for (int node = 0; node < joints.nodes().size(); node++) {
            skinned.set(joints.joint(node), skinned.get(joints.scaledJoint(node)));
        }
        return SkeletonHints.NONE.withSkinned(skinned);
    }

    /** What stays at rest needs no track. */
    private static Clip clip(Skeleton skeleton, Take take, List<Locals> moving, List<Locals> rest) {
        Clip.Builder clip = Clip.builder(skeleton, take.stack().name()).duration(take.seconds());
        for (int joint = 0; joint < moving.size(); joint++) {
            for (Property property : Property.values()) {
                Curve curve = moving.get(joint).get(property);
                if (!curve.equals(rest.get(joint).get(property))) {
                    clip.track(new Track(joint, property, curve));
                }
            }
        }
        return clip.build();
    }
}
