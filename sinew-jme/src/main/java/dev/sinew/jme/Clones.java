package dev.sinew.jme;

import com.jme3.scene.Spatial;
import com.jme3.util.clone.Cloner;

/** Tells what lies inside the spatial that is being cloned. To clone anything else would clone the whole scene. */
final class Clones {
    private Clones() {}

    /** The engine enters the top spatial first, and gives that one's parent the clone null. */
    static boolean covers(Cloner cloner, Spatial spatial) {
        for (Spatial at = spatial; at != null; at = at.getParent()) {
            if (cloner.isCloned(at)) {
                return cloner.clone(at) != null;
            }
        }
        return false;
    }

    static Spatial orShared(Cloner cloner, Spatial spatial) {
        return covers(cloner, spatial) ? cloner.clone(spatial) : spatial;
    }
}
