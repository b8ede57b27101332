package dev.sinew.io;

import dev.sinew.rig.Component;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Follows a rig's components through a bake, to tell afterwards which of them did not do their job. */
final class RigWatch {
    private final Rig rig;
    private final List<Tally> tallies;

    RigWatch(Rig rig) {
        this.rig = rig;
        tallies = rig.components().stream().map(Tally::new).toList();
    }

    /** Call after each solve. */
    void observe() {
        for (int i = 0; i < tallies.size(); i++) {
            tallies.get(i).observe();
        }
    }

    List<String> warnings() {
        List<String> warnings = new ArrayList<>(rig.warnings());
        for (int i = 0; i < tallies.size(); i++) {
            Tally tally = tallies.get(i);
            String place = "components[" + i + "] (" + tally.component + ") ";
            tally.complaint().ifPresent(complaint -> warnings.add(place + complaint));
        }
        return warnings;
    }

    private static final class Tally {
        private final Component<?> component;
        private boolean ran;
        private boolean stalled;
        private boolean reached;
        private boolean triedFully;
        private String reason = "";

        Tally(Component<?> component) {
            this.component = component;
        }

        void observe() {
            Status status = component.status();
            boolean active = status.state() == Status.State.ACTIVE;
            if (active || (status.state() != Status.State.OFF && !ran)) {
                reason = status.reason();
                stalled = !active;
            }
            ran |= active;
            reached |= active && status.reached();
            // At less than full weight, falling short of the goal is what was asked for.
            triedFully |= active && component.weight() >= 1;
        }

        Optional<String> complaint() {
            if (stalled) {
                return Optional.of("did nothing: " + reason);
            }
            return triedFully && !reached
                    ? Optional.of("never reached its goal" + (reason.isEmpty() ? "" : ": " + reason))
                    : Optional.empty();
        }
    }
}
