package dev.sinew.io.fbx;

import dev.sinew.clip.Clip;
import dev.sinew.io.appearance.Appearance;
import dev.sinew.io.appearance.MorphTarget;
import dev.sinew.io.appearance.MorphTrack;
import dev.sinew.io.fbx.animation.Take;
import dev.sinew.io.fbx.mesh.SceneMeshes;
import dev.sinew.io.fbx.scene.Document;
import dev.sinew.io.fbx.scene.Joints;
import dev.sinew.io.fbx.writing.FileEditor;
import dev.sinew.io.format.AddedRoot;
import dev.sinew.io.format.Contents;
import dev.sinew.io.format.Cut;
import dev.sinew.io.format.Encoded;
import dev.sinew.io.format.Original;
import dev.sinew.mesh.SkinnedMesh;
import dev.sinew.skeleton.Skeleton;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The file that a model came from.
 *
 * @param clips as they were read, one for each take
 */
record FbxOriginal(Document document, Joints joints, SceneMeshes meshes, List<Take> takes, List<Clip> clips)
        implements Original {
    /** The file with the clips of {@code contents}, any root that was added, and the pictures that lay beside it. */
    Encoded edited(Contents contents, @Nullable AddedRoot root, Consumer<String> warnings) {
        FileEditor editor = new FileEditor(document, joints, root, warnings);
        for (int i = 0; i < contents.clips().size(); i++) {
            int origin = contents.clipOrigins().get(i);
            if (origin == Contents.NEW) {
                editor.add(contents.clips().get(i));
            } else {
                Take take = takes.get(origin);
                Cut cut = contents.cuts().get(origin);
                editor.replace(
                        take,
                        clips.get(origin),
                        contents.clips().get(i),
                        cut == null ? Cut.WHOLE : cut,
                        cut == null ? Map.of() : meshes.channelWeights(take),
                        contents.clips().size() == 1);
            }
        }
        IntStream.range(0, takes.size())
                .filter(take -> !contents.clipOrigins().contains(take))
                .forEach(take -> editor.remove(takes.get(take)));
        meshes.separatePictures().forEach(editor::embed);
        return editor.finish();
    }

    @Override
    public Original withRoot(AddedRoot root) {
        return new RootedOriginal(this, root);
    }

    @Override
    public OptionalDouble frameRate() {
        return OptionalDouble.of(document.clock().framesPerSecond());
    }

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
