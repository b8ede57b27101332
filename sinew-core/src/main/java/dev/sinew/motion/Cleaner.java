package dev.sinew.motion;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.clip.Clip;
import dev.sinew.clip.sampled.SampledClip;
import dev.sinew.clip.sampled.Span;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.legs.Legs;
import dev.sinew.legs.contact.ClipContacts;
import dev.sinew.legs.contact.FootPath;
import dev.sinew.mesh.SkinnedMesh;
import dev.sinew.skeleton.Skeleton;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Repairs the clips of a body on legs, as {@code sinew clean} does: smooths pops, pins planted feet and sets them on
 * the floor. It leaves alone any stretch that it would make worse. Immutable, so threads can share it.
 *
 * <pre>{@code
 * Clip repaired = Cleaner.of(Humanoid.detect(model.skeleton())).clean(model.clip("Walk"));
 * }</pre>
 */
public final class Cleaner {
    private final Legs legs;
    private final float floor;
    private final @Nullable MeshCheck mesh;

    private Cleaner(Legs legs, float floor, @Nullable MeshCheck mesh) {
        this.legs = legs;
        this.floor = floor;
        this.mesh = mesh;
    }

    /** A cleaner for this humanoid's clips, which estimates the floor of each. */
    public static Cleaner of(Humanoid body) {
        return new Cleaner(Legs.of(body), Float.NaN, null);
    }

    /**
     * The same for a humanoid, or for whatever legs the skeleton's shape shows.
     *
     * @throws InputException if it shows none
     */
    public static Cleaner forSkeleton(Skeleton skeleton) {
        return new Cleaner(Legs.of(skeleton), Float.NaN, null);
    }

    /** A cleaner for a level floor at this height along the body's up, in model units. By default it is estimated. */
    public Cleaner withFloor(float height) {
        if (!Float.isFinite(height)) {
            throw new InputException("the floor's height is " + height + "; it must be a number");
        }
        return new Cleaner(legs, height, mesh);
    }

    /**
     * A cleaner whose {@link #check} measures this mesh too. It repairs as before. A mesh with no vertices is as none.
     *
     * @throws InputException if the mesh is another skeleton's
     */
    public Cleaner withMesh(SkinnedMesh mesh) {
        if (!mesh.skeleton().names().equals(legs.skeleton.names())) {
            throw new InputException("the mesh was made for another skeleton");
        }
        return new Cleaner(legs, floor, mesh.vertexCount() == 0 ? null : new MeshCheck(legs, mesh));
    }

    /** The repaired clip, with the same name and duration. */
    public Clip clean(Clip clip) {
        return clean(contacts(clip));
    }

    /** Measures a clip over the same floor, as {@code sinew check} does. */
    public Quality check(Clip clip) {
        return check(contacts(clip));
    }

    /** The same, given the clip's {@link #contacts}. */
    @Internal
    public Quality check(ClipContacts contacts) {
        return new Quality(contacts, mesh);
    }

    /** The contacts and the floor that a clip is repaired and measured by. */
    @Internal
    public ClipContacts contacts(Clip clip) {
        return new ClipContacts(legs, clip, floor);
    }

    /** The repaired clip, given its {@link #contacts}. */
    @Internal
    public Clip clean(ClipContacts contacts) {
        return clean(contacts, frames -> {});
    }

    /** The same, telling {@code leftAlone} of each stretch of frames in which a repair would have done harm. */
    @Internal
    public Clip clean(ClipContacts contacts, Consumer<Span> leftAlone) {
        SampledClip smooth = Glitches.smoothedAboveLegs(contacts);
        for (FootPath foot : contacts.feet) {
            smooth = Glitches.smoothed(contacts, smooth, foot);
        }
        HarmGuard guard = new HarmGuard(contacts, FootCorrections.applied(contacts, smooth));
        Clip repaired = guard.harmless();
        guard.framesLeftAlone().forEach(leftAlone);
        return repaired;
    }
}
