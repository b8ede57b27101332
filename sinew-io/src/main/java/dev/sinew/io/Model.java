package dev.sinew.io;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.internal.Spelling;
import dev.sinew.io.format.Contents;
import dev.sinew.io.format.Cut;
import dev.sinew.io.format.Original;
import dev.sinew.mesh.LazyMesh;
import dev.sinew.mesh.SkinnedMesh;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.skeleton.Skin;
import java.util.ArrayList;
import java.util.List;

/**
 * A character or motion file in memory: its skeleton and clips, and all else that it held, which is written back as it
 * was. Immutable.
 */
public final class Model {
    private final String name;
    private final Contents contents;

    Model(String name, Contents contents) {
        this.name = name;
        this.contents = contents;
    }

    /** A model of just a skeleton and clips made in code. */
    public static Model of(String name, Skeleton skeleton, List<Clip> clips) {
        return new Model(name, new Contents(skeleton, List.of(), List.of(), List.of(), Original.NONE)).withClips(clips);
    }

    /** The name of the file that it came from, without the folder. */
    public String name() {
        return name;
    }

    /** Every node of the file's scene is a joint, with or without a skin. */
    public Skeleton skeleton() {
        return contents.skeleton();
    }

    public List<Clip> clips() {
        return contents.clips();
    }

    public List<Skin> skins() {
        return contents.skins();
    }

    /** What was odd about the file, but did not stop it from being read. */
    public List<String> warnings() {
        return contents.warnings();
    }

    /** The first clip with this name or, failing that, this index. */
    public Clip clip(String nameOrIndex) {
        return clips().get(clipIndex(nameOrIndex));
    }

    /** The index of the first clip with this name or, failing that, this index. */
    public int clipIndex(String nameOrIndex) {
        List<String> names = clips().stream().map(Clip::name).toList();
        if (names.contains(nameOrIndex)) {
            return names.indexOf(nameOrIndex);
        }
        if (nameOrIndex.matches("\\d{1,9}") && Integer.parseInt(nameOrIndex) < names.size()) {
            return Integer.parseInt(nameOrIndex);
        }
        throw new InputException(name + ": no clip \"" + nameOrIndex + "\" among its " + names.size() + "."
                + Spelling.suggestion(nameOrIndex, names));
    }

    /** With {@code clip} in place of the one at {@code index}. In glTF it keeps that clip's other channels, as morphs. */
    public Model withReplacedClip(int index, Clip clip) {
        List<Clip> clips = new ArrayList<>(clips());
        clips.set(index, clip);
        return withClips(clips);
    }

    /** As {@link #withReplacedClip}, for one that plays the old clip for another time. The other channels do so too. */
    Model withLoopedClip(int index, Clip clip) {
        float period = clips().get(index).duration();
        return new Model(name, contents.withCutClip(index, clip, period > 0 ? Cut.looping(period) : Cut.WHOLE));
    }

    /** With {@code clip} after the others. */
    public Model withAddedClip(Clip clip) {
        List<Clip> clips = new ArrayList<>(clips());
        clips.add(clip);
        return withClips(clips);
    }

    /** Without the other clips. A BVH file gets a model's first clip, so this picks it. */
    public Model withOnlyClip(int index) {
        return new Model(name, contents.withOnlyClip(index));
    }

    /**
     * All the scene's triangles, with their skins and without morphs. It is decoded when it is first asked for, and then
     * kept. A part is named after its node. A BVH file gives a mesh with no vertices.
     *
     * @throws InputException if a mesh is damaged or Draco-compressed
     */
    public SkinnedMesh mesh() {
        try {
            return LazyMesh.of(skeleton())
                    .filter(lazy -> contents.original() != Original.NONE)
                    .map(LazyMesh::get)
                    .orElseGet(() -> contents.original().mesh(skeleton()));
        } catch (InputException e) {
            throw e.at(name);
        }
    }

    /**
     * The {@link #mesh} at rest, in new arrays.
     *
     * @throws InputException if a mesh is damaged or Draco-compressed
     */
    public Triangles triangles() {
        return new Triangles(mesh(), new Pose(skeleton()));
    }

    Contents contents() {
        return contents;
    }

    Model withClips(List<Clip> clips) {
        for (Clip clip : clips) {
            if (!clip.skeleton().names().equals(skeleton().names())) {
                throw new InputException(name + ": the clip \"" + clip.name() + "\" was made for another skeleton");
            }
        }
        return new Model(name, contents.withClips(clips));
    }
}
