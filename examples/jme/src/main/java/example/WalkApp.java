package example;

import com.jme3.app.SimpleApplication;
import com.jme3.app.state.AppState;
import com.jme3.input.KeyInput;
import com.jme3.input.controls.ActionListener;
import com.jme3.input.controls.KeyTrigger;
import com.jme3.light.AmbientLight;
import com.jme3.light.DirectionalLight;
import com.jme3.math.ColorRGBA;
import com.jme3.math.Vector3f;
import com.jme3.renderer.queue.RenderQueue;
import com.jme3.shadow.DirectionalLightShadowRenderer;
import com.jme3.system.AppSettings;
import dev.sinew.jme.IkDebugView;

/** Shows the {@link WalkScene} in a window. */
public final class WalkApp extends SimpleApplication {
    private WalkScene scene;
    private IkDebugView bones;

    private WalkApp() {
        super(new AppState[0]);
    }

    public static void main(String[] arguments) {
        AppSettings settings = new AppSettings(true);
        settings.setTitle("Sinew: Space turns IK off and on, B shows the bones");
        settings.setResolution(960, 600);
        settings.setAudioRenderer(null);
        WalkApp app = new WalkApp();
        app.setSettings(settings);
        app.setShowSettings(false);
        app.start();
    }

    @Override
    public void simpleInitApp() {
        scene = new WalkScene(assetManager);
        rootNode.attachChild(scene.root);
        bones = new IkDebugView(scene.ik, assetManager);
        onKey(KeyInput.KEY_SPACE, () -> scene.ik.setEnabled(!scene.ik.isEnabled()));
        onKey(KeyInput.KEY_B, () -> {
            if (!bones.removeFromParent()) {
                rootNode.attachChild(bones);
            }
        });
        light();
    }

    @Override
    public void simpleUpdate(float tpf) {
        scene.update(tpf);
        Vector3f feet = scene.character.getLocalTranslation();
        cam.setLocation(new Vector3f(-2.6f, feet.y + 1.5f, feet.z + 2.2f));
        cam.lookAt(new Vector3f(0, feet.y + 1.05f, feet.z + 0.2f), Vector3f.UNIT_Y);
    }

    private void onKey(int key, Runnable action) {
        inputManager.addMapping("key " + key, new KeyTrigger(key));
        ActionListener listener = (name, pressed, tpf) -> {
            if (pressed) {
                action.run();
            }
        };
        inputManager.addListener(listener, "key " + key);
    }

    private void light() {
        viewPort.setBackgroundColor(new ColorRGBA(0.45f, 0.6f, 0.8f, 1));
        DirectionalLight sun = new DirectionalLight(new Vector3f(0.6f, -1, -0.3f));
        rootNode.addLight(sun);
        // The glTF materials take no ambient light without a light probe, so a second lamp fills in.
        rootNode.addLight(new DirectionalLight(new Vector3f(0.6f, -0.1f, -0.8f), ColorRGBA.Gray));
        rootNode.addLight(new AmbientLight(ColorRGBA.DarkGray));
        DirectionalLightShadowRenderer shadows = new DirectionalLightShadowRenderer(assetManager, 2048, 1);
        shadows.setLight(sun);
        shadows.setShadowZExtend(8);
        shadows.setShadowIntensity(0.5f);
        viewPort.addProcessor(shadows);
        scene.root.setShadowMode(RenderQueue.ShadowMode.Cast);
        scene.terrain.setShadowMode(RenderQueue.ShadowMode.Receive);
    }
}
