package dev.sinew.jme;

import com.jme3.anim.AnimComposer;
import com.jme3.anim.Armature;
import com.jme3.anim.SkinningControl;
import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.asset.ModelKey;
import com.jme3.asset.plugins.FileLocator;
import com.jme3.math.Transform;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.scene.control.Control;
import dev.sinew.ground.Ground;
import dev.sinew.ground.GroundHit;
import dev.sinew.io.Mannequin;
import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.io.RigFiles;
import dev.sinew.rig.RigDefinition;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.logging.Logger;
import java.util.stream.Stream;

/** Loads models with the engine's own loader, and steps scenes as an application does. */
final class Scenes {
    static final float DT = 1 / 60f;

    /** Held, so that it stays quiet: the engine warns of much in real files that has no bearing on these tests. */
    private static final Logger ENGINE = Logger.getLogger("com.jme3");

    private static Spatial mannequin;

    static {
        ENGINE.setUseParentHandlers(false);
    }

    private Scenes() {}

    static Spatial load(Path file) {
        AssetManager assets = new DesktopAssetManager(true);
        assets.registerLocator(file.getParent().toString(), FileLocator.class);
        return assets.loadModel(file.getFileName().toString());
    }

    static Spatial load(Model model) {
        return new DesktopAssetManager(true)
                .loadAssetFromStream(
                        new ModelKey("model.glb"), new ByteArrayInputStream(Models.bytes(model, "model.glb")));
    }

    static Spatial mannequin() {
        if (mannequin == null) {
            mannequin = load(Mannequin.model());
        }
        return mannequin.clone(false);
    }

    static Node sceneOf(Spatial... spatials) {
        Node scene = new Node("scene");
        Stream.of(spatials).forEach(scene::attachChild);
        return scene;
    }

    static void step(Spatial scene, int frames) {
        for (int frame = 0; frame < frames; frame++) {
            scene.updateLogicalState(DT);
            scene.updateGeometricState();
        }
    }

    static <C extends Control> C control(Spatial model, Class<C> kind) {
        List<C> found = new ArrayList<>();
        model.depthFirstTraversal(
                spatial -> Optional.ofNullable(spatial.getControl(kind)).ifPresent(found::add));
        return found.get(0);
    }

    static AnimComposer composer(Spatial model) {
        return control(model, AnimComposer.class);
    }

    static Armature armature(Spatial model) {
        return control(model, SkinningControl.class).getArmature();
    }

    static Node attachment(Spatial model, String bone) {
        return control(model, SkinningControl.class).getAttachmentsNode(bone);
    }

    /** Where the engine draws a bone: its model transform, in the space of the skinned geometry. */
    static Vector3f drawnAt(Spatial model, String bone) {
        List<Geometry> skinned = new ArrayList<>();
        model.depthFirstTraversal(spatial -> {
            if (spatial instanceof Geometry geometry && geometry.getMesh().isAnimated()) {
                skinned.add(geometry);
            }
        });
        return skinned.get(0)
                .localToWorld(armature(model).getJoint(bone).getModelTransform().getTranslation(), null);
    }

    static List<Transform> locals(Spatial model) {
        return armature(model).getJointList().stream()
                .map(joint -> joint.getLocalTransform().clone())
                .toList();
    }

    static Node nodeAt(String name, float x, float y, float z) {
        Node node = new Node(name);
        node.setLocalTranslation(x, y, z);
        return node;
    }

    /** Of the ground at a place on the X axis; NaN if there is none. */
    static float height(Ground ground, float x, int layers) {
        GroundHit hit = new GroundHit();
        return ground.raycast(new org.joml.Vector3f(x, 3, 0), new org.joml.Vector3f(0, -1, 0), 5, layers, hit)
                ? 3 - hit.distance()
                : Float.NaN;
    }

    /** What controls log meanwhile. */
    static List<String> warnings(Runnable action) {
        List<String> heard = new ArrayList<>();
        Logger log = Logger.getLogger(IkControl.class.getName());
        log.setFilter(record -> !heard.add(record.getMessage()));
        try {
            action.run();
        } finally {
            log.setFilter(null);
        }
        return heard;
    }

    static RigDefinition rig(String text) {
        return RigFiles.parse(text, "test.rig.json");
    }
}
