package dev.sinew.rig;

import dev.sinew.InputException;
import dev.sinew.Internal;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * Sets one of a rig's named targets from an engine's world coordinates, whether the target lies in the world or in the
 * character's space. Place the rig first. Nothing allocates per frame.
 */
@Internal
public final class TargetFeed {
    private final Rig rig;
    private final String name;
    private final Target target;
    private final Vector3f position = new Vector3f();
    private final Quaternionf rotation = new Quaternionf();

    /**
     * Feeds the target of this name.
     *
     * @throws InputException if the rig has no such target, or it has a parent
     */
    public TargetFeed(Rig rig, String name) {
        this.rig = rig;
        this.name = name;
        target = rig.target(name);
        if (target.parent != null || target.owner != null) {
            throw new InputException("the target \"" + name + "\" follows its parent, so it cannot follow something"
                    + " else. Take its \"parent\" out of the rig, or bind that parent.");
        }
    }

    /** Adds a target in the world, named {@code name} with a number after it if that is taken, and feeds it. */
    public static TargetFeed ofNew(Rig rig, String name) {
        return new TargetFeed(rig, add(rig, name, Target.inWorld()));
    }

    /** Adds a target under {@code name}, with a number after it if that is taken, and returns the name that it got. */
    public static String add(Rig rig, String name, Target target) {
        String free = name;
        for (int number = 2; rig.targets().containsKey(free); number++) {
            free = name + number;
        }
        rig.addTarget(free, target);
        return free;
    }

    public String name() {
        return name;
    }

    public Target target() {
        return target;
    }

    public void position(float x, float y, float z) {
        position.set(x, y, z);
        target.position(target.inCharacterSpace ? rig.placement().pointToModel(position, position) : position);
    }

    public void rotation(float x, float y, float z, float w) {
        rotation.set(x, y, z, w);
        target.rotation(target.inCharacterSpace ? rig.placement().rotationToModel(rotation, rotation) : rotation);
    }
}
