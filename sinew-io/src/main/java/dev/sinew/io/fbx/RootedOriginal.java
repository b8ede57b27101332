package dev.sinew.io.fbx;

import dev.sinew.io.appearance.Appearance;
import dev.sinew.io.appearance.MorphTarget;
import dev.sinew.io.appearance.MorphTrack;
import dev.sinew.io.format.AddedRoot;
import dev.sinew.io.format.Original;
import dev.sinew.mesh.SkinnedMesh;
import dev.sinew.skeleton.Skeleton;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Consumer;

/** The file that a model came from, with a root joint that the file is to get when it is written. */
record RootedOriginal(FbxOriginal file, AddedRoot root) implements Original {
    @Override
    public SkinnedMesh mesh(Skeleton skeleton) {
        return root.over(file).mesh(skeleton);
    }

    @Override
    public List<Appearance> appearances(Consumer<String> warnings) {
        return root.over(file).appearances(warnings);
    }

    @Override
    public OptionalDouble frameRate() {
        return file.frameRate();
    }

    @Override
    public List<MorphTarget> morphTargets() {
        return file.morphTargets();
    }

    @Override
    public List<MorphTrack> morphTracks(int clip) {
        return root.over(file).morphTracks(clip);
    }
}
