package dev.sinew.gdx;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.backends.headless.HeadlessApplication;
import com.badlogic.gdx.backends.headless.HeadlessApplicationConfiguration;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.g3d.Model;
import com.badlogic.gdx.graphics.g3d.ModelInstance;
import com.badlogic.gdx.graphics.g3d.model.Node;
import com.badlogic.gdx.math.Vector3;
import dev.sinew.io.Mannequin;
import dev.sinew.skeleton.Skeleton;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.joml.Vector3f;

/** The real engine with no display. */
final class Headless {
    static final float DT = 1 / 60f;
    static final dev.sinew.io.Model FILE = Mannequin.model();

    private Headless() {}

    /** Lets meshes be made. Their data stay in memory, so a GL that does nothing will do. */
    static void start() {
        if (Gdx.app == null) {
            HeadlessApplicationConfiguration once = new HeadlessApplicationConfiguration();
            once.updatesPerSecond = -1;
            Gdx.app = new HeadlessApplication(new ApplicationAdapter() {}, once);
            Gdx.gl = Gdx.gl20 = (GL20) Proxy.newProxyInstance(
                    GL20.class.getClassLoader(),
                    new Class<?>[] {GL20.class},
                    (proxy, method, arguments) -> method.getReturnType() == int.class ? 1 : null);
        }
    }

    /** The mannequin's nodes and keys, as a loader would give them. */
    static Model mannequin() {
        Model model = new Model();
        Skeleton skeleton = FILE.skeleton();
        List<Node> nodes = new ArrayList<>();
        for (int joint = 0; joint < skeleton.jointCount(); joint++) {
            Node node = new Node();
            node.id = skeleton.name(joint);
            Convert.toGdx(skeleton.restTranslation(joint, new Vector3f()), node.translation);
            nodes.add(node);
            if (skeleton.parent(joint) == Skeleton.NONE) {
                model.nodes.add(node);
            } else {
                nodes.get(skeleton.parent(joint)).addChild(node);
            }
        }
        FILE.clips().forEach(clip -> model.animations.add(Animations.toAnimation(clip, skeleton, nodes)));
        model.calculateTransforms();
        return model;
    }

    static Vector3 drawnAt(ModelInstance instance, String node) {
        return instance.getNode(node)
                .globalTransform
                .getTranslation(new Vector3())
                .mul(instance.transform);
    }

    /** All that the engine holds of the nodes' poses, to the last bit. */
    static List<String> state(Iterable<Node> nodes) {
        List<String> state = new ArrayList<>();
        for (Node node : nodes) {
            state.add(node.id
                    + node.isAnimated
                    + node.translation
                    + node.rotation
                    + node.scale
                    + Arrays.toString(node.localTransform.val)
                    + Arrays.toString(node.globalTransform.val));
            state.addAll(state(node.getChildren()));
        }
        return state;
    }
}
