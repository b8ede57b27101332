package dev.sinew.jme;

import com.jme3.export.JmeExporter;
import com.jme3.export.JmeImporter;
import com.jme3.renderer.RenderManager;
import com.jme3.renderer.ViewPort;
import com.jme3.scene.control.AbstractControl;
import com.jme3.util.clone.Cloner;
import java.io.IOException;

/**
 * The first control of a model with IK. It takes last frame's IK off before any animation runs, since the engine blends
 * a new clip in from whatever the bones hold, and leaves alone those that no clip moves.
 */
final class UndoControl extends AbstractControl {
    IkControl ik;

    /** For the engine's importers. */
    @SuppressWarnings("NullAway.Init")
    UndoControl() {}

    UndoControl(IkControl ik) {
        this.ik = ik;
    }

    @Override
    protected void controlUpdate(float tpf) {
        ik.undo();
    }

    @Override
    protected void controlRender(RenderManager manager, ViewPort view) {}

    @Override
    public void cloneFields(Cloner cloner, Object original) {
        super.cloneFields(cloner, original);
        ik = cloner.clone(ik);
    }

    @Override
    public void write(JmeExporter exporter) throws IOException {
        super.write(exporter);
        exporter.getCapsule(this).write(ik, "ik", null);
    }

    @Override
    public void read(JmeImporter importer) throws IOException {
        super.read(importer);
        ik = (IkControl) importer.getCapsule(this).readSavable("ik", null);
    }
}
