package dev.sinew.jme;

import com.jme3.renderer.RenderManager;
import com.jme3.renderer.ViewPort;
import com.jme3.scene.Spatial;
import com.jme3.scene.control.AbstractControl;

/** Tells a {@link SceneGround} how much time has passed, once a frame however many characters stand on it. */
final class SceneClock extends AbstractControl {
    /** In seconds. */
    double time;

    static SceneClock of(Spatial scene) {
        SceneClock clock = scene.getControl(SceneClock.class);
        if (clock == null) {
            clock = new SceneClock();
            scene.addControl(clock);
        }
        return clock;
    }

    @Override
    protected void controlUpdate(float tpf) {
        time += tpf;
    }

    @Override
    protected void controlRender(RenderManager manager, ViewPort view) {}
}
