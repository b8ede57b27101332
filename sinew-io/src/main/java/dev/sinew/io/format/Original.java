package dev.sinew.io.format;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.io.appearance.Appearance;
import dev.sinew.io.appearance.MorphTarget;
import dev.sinew.io.appearance.MorphTrack;
import dev.sinew.mesh.SkinnedMesh;
import dev.sinew.skeleton.Skeleton;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Consumer;

/**
 * What a file held beyond its skeleton, skins and clips. Its own format's writer knows the class behind it, and so loses
 * nothing. All others ask by these methods, which work their answers out anew, and have none unless overridden.
 */
public interface Original {
    /** For a model made in code. */
    Original NONE = new Original() {};

    /**
     * The scene's triangles, without morphs.
     *
     * @param skeleton the model's, which has the joints that were read
     * @throws InputException if a mesh is damaged
     */
    default SkinnedMesh mesh(Skeleton skeleton) {
        return SkinnedMesh.builder(skeleton).build();
    }

    /** One for each part of the mesh. What is damaged is left out, with a warning. */
    default List<Appearance> appearances(Consumer<String> warnings) {
        return List.of();
    }

    /** The frames a second that the file states for its clips, if their keys are not simply its frames. */
    default OptionalDouble frameRate() {
        return OptionalDouble.empty();
    }

    /** Part by part. */
    default List<MorphTarget> morphTargets() {
        return List.of();
    }

    /** Of a clip, by its index in the file. */
    default List<MorphTrack> morphTracks(int clip) {
        return List.of();
    }

    /** The expressions and gaze that some joints of one of the model's clips stand for. */
    default Face face(Clip clip) {
        return Face.NONE;
    }

    /** One of the model's clips with as much of this face, in place of its own, as the character can show. */
    default Face.Shown show(Clip clip, Face face) {
        return new Face.Shown(clip, List.of(), face);
    }

    /** The same for a skeleton with one more joint. Unless overridden, its own writer too must ask by these methods. */
    default Original withRoot(AddedRoot root) {
        return root.over(this);
    }
}
