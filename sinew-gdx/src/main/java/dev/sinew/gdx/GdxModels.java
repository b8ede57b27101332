package dev.sinew.gdx;

import com.badlogic.gdx.Files;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.graphics.g3d.Model;
import com.badlogic.gdx.graphics.g3d.model.Node;
import com.badlogic.gdx.graphics.g3d.model.NodePart;
import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.clip.KeyTimes;
import dev.sinew.io.Meshes;
import dev.sinew.io.Models;
import dev.sinew.io.appearance.Appearance;
import dev.sinew.mesh.MeshPart;
import dev.sinew.skeleton.Skeleton;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * Makes a libGDX {@link Model} of a character that Sinew has read from glTF, VRM or FBX: its nodes, skinned meshes, base
 * colours and textures, and animations. Morph targets are left out. The program supplies sinew-io.
 *
 * <pre>{@code
 * Model model = GdxModels.load(Gdx.files.internal("hero.glb"));
 * ModelInstance hero = new ModelInstance(model);
 * }</pre>
 *
 * Call these on the rendering thread, and dispose of the model as of any other. Warnings go to the application's log.
 */
public final class GdxModels {
    /** What the engine's default shader draws at once, and the most that one triangle can need. */
    private static final int DEFAULT_BONES = 12;

    private GdxModels() {}

    /**
     * Reads a file, for the engine's default shader. Buffers and images beside it are found if it is a file on disk, and
     * not if it is inside a jar.
     *
     * @throws InputException if Sinew cannot read it
     */
    public static Model load(FileHandle file) {
        dev.sinew.io.Model source =
                file.type() != Files.FileType.Classpath && file.file().isFile()
                        ? Models.read(file.file().toPath())
                        : Models.read(new ByteArrayInputStream(file.readBytes()), file.name());
        source.warnings().forEach(log(source));
        return of(source);
    }

    /** Converts a model for the engine's default shader, which takes 12 bones in a part. */
    public static Model of(dev.sinew.io.Model source) {
        return of(source, DEFAULT_BONES);
    }

    /**
     * Converts a model for a shader of the program's own. More bones in a part mean fewer draw calls.
     *
     * @param bonesPerPart 12 or more: the {@code numBones} of the shader's configuration
     * @throws InputException if a mesh is damaged or Draco-compressed
     */
    public static Model of(dev.sinew.io.Model source, int bonesPerPart) {
        if (bonesPerPart < DEFAULT_BONES) {
            throw new InputException("bonesPerPart is " + bonesPerPart + "; one triangle can need " + DEFAULT_BONES);
        }
        Meshes meshes = Meshes.of(source);
        meshes.warnings().forEach(log(source));
        Model model = new Model();
        List<Node> nodes = addNodes(source.skeleton(), model);
        Materials materials = new Materials(model, log(source));
        int[] corners = source.mesh().triangles();
        for (MeshPart part : source.mesh().parts()) {
            for (MeshPiece piece : MeshPiece.split(source.mesh(), part, corners, bonesPerPart)) {
                Appearance look = meshes.appearance(part.firstVertex());
                NodePart made = piece.toNodePart(look, nodes);
                made.material = materials.of(look.material());
                made.meshPart.id = part.name() + "_" + model.meshParts.size;
                model.meshParts.add(made.meshPart);
                model.meshes.add(made.meshPart.mesh);
                model.manageDisposable(made.meshPart.mesh);
                nodes.get(part.isRigid() ? part.skin().joint(0) : Math.max(0, look.node()))
                        .parts
                        .add(made);
            }
        }
        Set<String> ids = new HashSet<>();
        for (Clip clip : source.clips()) {
            model.animations.add(Animations.toAnimation(keyed(clip), source.skeleton(), nodes));
            model.animations.peek().id = freeId(clip.name(), ids);
        }
        model.calculateTransforms();
        return model;
    }

    /** An instance drops an animation that has no keys, such as one of morphs alone, so that one holds a joint at rest. */
    private static Clip keyed(Clip clip) {
        if (!clip.tracks().isEmpty()) {
            return clip;
        }
        Vector3f rest = clip.skeleton().restTranslation(0, new Vector3f());
        return Clip.builder(clip.skeleton(), clip.name())
                .translation(0, KeyTimes.of(0), rest.x, rest.y, rest.z)
                .duration(clip.duration())
                .build();
    }

    /** By joint. An instance finds bones and animated nodes by id, so none may repeat; a bone keeps a shared name. */
    private static List<Node> addNodes(Skeleton skeleton, Model model) {
        List<Node> nodes = new ArrayList<>();
        for (int joint = 0; joint < skeleton.jointCount(); joint++) {
            Node node = new Node();
            Convert.toGdx(skeleton.restTranslation(joint, new Vector3f()), node.translation);
            Convert.toGdx(skeleton.restRotation(joint, new Quaternionf()), node.rotation);
            Convert.toGdx(skeleton.restScale(joint, new Vector3f()), node.scale);
            nodes.add(node);
            if (skeleton.parent(joint) == Skeleton.NONE) {
                model.nodes.add(node);
            } else {
                nodes.get(skeleton.parent(joint)).addChild(node);
            }
        }
        Set<String> ids = new HashSet<>();
        IntStream.range(0, nodes.size())
                .boxed()
                .sorted(Comparator.comparing(joint -> !skeleton.hints().isSkinned(joint)))
                .forEach(joint -> nodes.get(joint).id = freeId(skeleton.name(joint), ids));
        return nodes;
    }

    /** Takes the name, or else the name with a number after it. */
    static String freeId(String name, Set<String> taken) {
        String id = name;
        for (int number = 2; !taken.add(id); number++) {
            id = name + "_" + number;
        }
        return id;
    }

    private static Consumer<String> log(dev.sinew.io.Model source) {
        return warning -> Gdx.app.log("Sinew", source.name() + ": " + warning);
    }
}
