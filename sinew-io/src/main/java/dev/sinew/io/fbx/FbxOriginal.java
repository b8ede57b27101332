package dev.sinew.io.fbx;

import dev.sinew.clip.Clip;
import dev.sinew.io.appearance.Appearance;
import dev.sinew.io.appearance.MorphTarget;
import dev.sinew.io.appearance.MorphTrack;
import dev.sinew.io.fbx.animation.Take;
import dev.sinew.io.fbx.mesh.SceneMeshes;
import dev.sinew.io.fbx.scene.Document;
import dev.sinew.io.fbx.scene.Joints;
import dev.sinew.io.format.Original;
import dev.sinew.mesh.SkinnedMesh;
import dev.sinew.skeleton.Skeleton;
import java.util.List;
import java.util.function.Consumer;

/**
 * The file that a model came from.
 *
 * @param clips as they were read, one for each take
 */
record FbxOriginal(Document document, Joints joints, SceneMeshes meshes, List<Take> takes, List<Clip> clips)
        implements Original {
    @Override
    public SkinnedMesh mesh(Skeleton skeleton) {
        return meshes.mesh(skeleton);
    }

    @Override
    public List<Appearance> appearances(Consumer<String> warnings) {
        return meshes.appearances();
    }

    @Override
    public List<MorphTarget> morphTargets() {
        return meshes.morphTargets();
    }

    @Override
    public List<MorphTrack> morphTracks(int clip) {
        return meshes.morphTracks(takes.get(clip));
    }
}
