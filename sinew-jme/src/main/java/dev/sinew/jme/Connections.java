package dev.sinew.jme;

import dev.sinew.feet.FootPlacement;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigParts;
import dev.sinew.rig.Target;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.logging.Logger;

/**
 * Names what connects a rig to the game, not all of which a file can hold. A file has the names, and a loaded control
 * reports those that it still lacks when it first runs. They are compared as text, so their wording stays.
 */
final class Connections {
    private static final Logger LOG = Logger.getLogger(IkControl.class.getName());

    private Connections() {}

    static Set<String> of(RiggedModel rigged) {
        Set<String> names = new LinkedHashSet<>();
        if (rigged.source != null) {
            names.add("the source");
        }
        if (rigged.rig.ground() != null) {
            names.add("the ground");
        }
        List<FootPlacement> feet = rigged.feet();
        for (int i = 0; i < feet.size(); i++) {
            if (feet.get(i).ground() != null) {
                names.add("the ground of foot placement " + (i + 1));
            }
        }
        for (Binding binding : rigged.bindings) {
            if (!(binding instanceof Binding.ToPoint point && point.isCopy())) {
                names.add(ofTarget(binding.name()));
            }
        }
        if (rigged.rig.targetsInUse().stream().anyMatch(target -> isOnOtherRig(target, rigged.rig))) {
            names.add("a target on another character's bone");
        }
        return names;
    }

    static String ofTarget(String name) {
        return "what the target \"" + name + "\" followed";
    }

    static void warnOfLost(RiggedModel rigged) {
        Set<String> lost = new LinkedHashSet<>(rigged.savedConnections);
        lost.removeAll(of(rigged));
        if (!lost.isEmpty()) {
            LOG.warning("The IkControl of " + ModelTree.describe(rigged.model) + " runs without what its file could not"
                    + " hold: " + String.join(", ", lost) + ". Give that to IkControl.of(model) after loading.");
        }
    }

    private static boolean isOnOtherRig(Target target, Rig rig) {
        Target parent = RigParts.anchor(target).parent();
        Rig owner = RigParts.anchor(target).owner();
        return parent != null ? isOnOtherRig(parent, rig) : owner != null && owner != rig;
    }
}
