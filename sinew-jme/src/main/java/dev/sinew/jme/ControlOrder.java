package dev.sinew.jme;

import com.jme3.anim.AnimComposer;
import com.jme3.anim.SkinningControl;
import com.jme3.scene.Spatial;
import com.jme3.scene.control.Control;
import dev.sinew.InputException;
import java.util.ArrayList;
import java.util.List;

/** Keeps the order that a spatial's controls must have: animation, IK, skinning. */
final class ControlOrder {
    private ControlOrder() {}

    /** Puts IK just before the skinning, which first goes behind any composer that follows it. */
    static void insert(Control ik, Spatial host) {
        List<Control> skins = new ArrayList<>();
        int place = 0;
        for (int i = 0; i < host.getNumControls(); i++) {
            Control control = host.getControl(i);
            if (control instanceof SkinningControl) {
                skins.add(control);
            } else if (control instanceof AnimComposer || skins.isEmpty()) {
                place = i + 1 - skins.size();
            }
        }
        skins.forEach(host::removeControl);
        host.addControlAt(place, ik);
        for (Control skin : skins) {
            host.addControlAt(++place, skin);
        }
    }

    /** Controls can be added and moved at any time, and in the wrong order IK would silently do nothing. */
    static void check(Control ik, Spatial host, Spatial model) {
        boolean passed = false;
        for (int i = 0; i < host.getNumControls(); i++) {
            Control control = host.getControl(i);
            passed |= control == ik;
            if (passed && control instanceof AnimComposer) {
                throw misplaced(model, "runs before the AnimComposer, which overwrites its work");
            }
            if (!passed && control instanceof SkinningControl) {
                throw misplaced(model, "runs after the SkinningControl, too late to be seen");
            }
        }
    }

    static InputException misplaced(Spatial model, String fault) {
        return new InputException("the IkControl of " + ModelTree.describe(model) + " " + fault + ". Call remove() on"
                + " it, and IkControl.addTo(model) once the model has its other controls: it then finds its place.");
    }
}
