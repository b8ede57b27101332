package dev.sinew.jme;

import com.jme3.math.Quaternion;
import com.jme3.scene.Spatial;
import dev.sinew.rig.Goal;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Target;

/** A child of the model that is kept on one of the rig's named targets: the reverse of a {@link Binding}. */
final class Prop {
    final String name;
    final Spatial spatial;
    private final Rig rig;
    private final Target target;
    private final Goal goal = new Goal();
    private final Quaternion rotation = new Quaternion();

    Prop(Rig rig, String name, Spatial spatial) {
        this.rig = rig;
        this.name = name;
        this.spatial = spatial;
        target = rig.target(name);
    }

    /** Runs when the rig has been solved. The rig's model space is that of the spatial's parent. */
    void update() {
        if (target.resolve(rig, goal) && goal.isFinite()) {
            spatial.setLocalTranslation(
                    goal.position().x(), goal.position().y(), goal.position().z());
            spatial.setLocalRotation(Convert.toJme(goal.rotation(), rotation));
        }
    }
}
