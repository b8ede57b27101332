package dev.sinew.body;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.shape.BodyShape;
import dev.sinew.solver.Limits;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A solver that like characters take turns with. A solver is all scratch, so this gives the same pose as a
 * character's own, and sooner, since it stays in the CPU's cache.
 */
final class SharedSolver {
    /** What a solver is made from, besides its humanoid. {@code given} is null for no limits but the anatomical ones. */
    record Recipe(@Nullable Limits given, boolean anatomical, BodyShape shape) {}

    /** A humanoid keeps one, so that the recipes of rigs that are gone do not pile up. */
    private record Latest(AtomicReference<@Nullable SharedSolver> solver) {}

    private final Recipe recipe;
    private final FullBodySolver solver;
    private final AtomicBoolean taken = new AtomicBoolean();

    private SharedSolver(Recipe recipe, FullBodySolver solver) {
        this.recipe = recipe;
        this.solver = solver;
    }

    /** The one that was last made for this body, if that was by the same recipe; else a new one. */
    static SharedSolver of(Humanoid body, Recipe recipe, Supplier<FullBodySolver> make) {
        AtomicReference<@Nullable SharedSolver> latest =
                body.derived(Latest.class, own -> new Latest(new AtomicReference<>())).solver;
        SharedSolver shared = latest.get();
        if (shared == null || !shared.recipe.equals(recipe)) {
            shared = new SharedSolver(recipe, make.get());
            latest.set(shared);
        }
        return shared;
    }

    /** The shared solver, or {@code own} while another character has that. Either must be {@linkplain #giveBack given back}. */
    FullBodySolver takeOr(FullBodySolver own) {
        return taken.compareAndSet(false, true) ? solver : own;
    }

    @SuppressWarnings("ReferenceEquality")
    void giveBack(FullBodySolver used) {
        if (used == solver) {
            taken.set(false);
        }
    }
}
