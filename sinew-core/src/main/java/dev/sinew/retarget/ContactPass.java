package dev.sinew.retarget;

import dev.sinew.body.Detail;
import dev.sinew.body.Step;
import dev.sinew.body.Steps;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.legs.LegSolver;
import dev.sinew.legs.Legs;
import dev.sinew.skeleton.Pose;
import org.jspecify.annotations.Nullable;

/** Turns the source's contacts into goals for the character, and meets them. */
interface ContactPass {
    /** Null unless both sides have legs, and equally many; and for a creature's own clips, which stay as they are. */
    static @Nullable ContactPass of(Setup setup) {
        Legs from = setup.source().legs(), to = setup.target().legs();
        if (from == null
                || to == null
                || from.count() != to.count()
                || (to.humanoid == null && setup.transfer().copies)) {
            return null;
        }
        Feet feet = new Feet(setup, from, to);
        Humanoid source = setup.source().body, body = setup.target().body;
        return source != null && body != null ? new HumanoidContacts(setup, source, body, feet) : onLegs(feet);
    }

    /** A creature has only its feet to plant. */
    private static ContactPass onLegs(Feet feet) {
        LegSolver[] solvers =
                feet.legs.stream().map(leg -> new LegSolver(feet.legs, leg)).toArray(LegSolver[]::new);
        return (source, floor, pose, steps, detail, dt, fresh) -> {
            feet.plan(source, floor, pose, steps, dt, fresh);
            for (int i = 0; i < solvers.length; i++) {
                if (steps.has(i % 2 == 0 ? Step.LEFT_LEG : Step.RIGHT_LEG)) {
                    solvers[i].adjust(pose, feet.goal(i));
                }
            }
        };
    }

    /**
     * Corrects a pose that has been carried over from {@code source}.
     *
     * @param fresh whether there is no history to go on
     */
    void apply(Pose source, float floor, Pose pose, Steps steps, Detail detail, float dt, boolean fresh);

    /** What the last frame found of the hands; null for a creature. */
    default @Nullable Hands hands() {
        return null;
    }
}
