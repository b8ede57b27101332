package dev.sinew.io.gltf;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.io.appearance.Appearance;
import dev.sinew.io.appearance.MorphTarget;
import dev.sinew.io.appearance.MorphTrack;
import dev.sinew.io.format.AddedRoot;
import dev.sinew.io.format.Contents;
import dev.sinew.io.format.Face;
import dev.sinew.io.format.Original;
import dev.sinew.mesh.SkinnedMesh;
import dev.sinew.skeleton.Skeleton;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/**
 * The document that a model came from.
 *
 * @param clips as they were read, one for each animation
 */
record GltfOriginal(Document document, NodeTree tree, List<Clip> clips) implements Original {
    /** Refuses contents that did not come from a document with one of these extensions at its root. */
    static void require(Contents contents, String modelName, String kind, String... extensions) {
        if (!(contents.original() instanceof GltfOriginal original
                && Arrays.stream(extensions)
                        .anyMatch(name -> original.document.root.extension(name).exists()))) {
            throw new InputException(modelName + " is not " + kind + ", so it cannot be written as one. Write a .glb.");
        }
    }

    @Override
    public SkinnedMesh mesh(Skeleton skeleton) {
        return new MeshReader(document, tree).read(skeleton);
    }

    @Override
    public List<Appearance> appearances(Consumer<String> warnings) {
        AppearanceReader reader = new AppearanceReader(document, warnings);
        return Primitive.inScene(document, tree).stream().map(reader::read).toList();
    }

    @Override
    public List<MorphTarget> morphTargets() {
        return new MorphReader(document, tree).targets();
    }

    @Override
    public List<MorphTrack> morphTracks(int clip) {
        return new MorphReader(document, tree).tracks(clip);
    }

    @Override
    public Face face(Clip clip) {
        return new FaceNodes(document.root.json(), tree::joint).read(clip);
    }

    @Override
    public Face.Shown show(Clip clip, Face face) {
        JsonNode json = document.root.json();
        return json.path("extensions").has("VRMC_vrm")
                        || json.path("extensions").has("VRM")
                ? new AvatarFace(json, tree).show(clip, face)
                : new FaceNodes(json, tree::joint).show(clip, face);
    }

    @Override
    public Original withRoot(AddedRoot root) {
        return RootNode.added(this, root);
    }
}
