package dev.sinew.crowd.block;

import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skin;
import java.util.Arrays;
import org.joml.Matrix4f;

/** Up to {@link #SIZE} characters that are updated together, by one thread. They fill the first {@link #count} lanes. */
public abstract class Block {
    public static final int SIZE = 32;

    /** What has passed since a character was last updated. */
    public record Arrears(float seconds, int updates) {
        /** A newcomer's, which make it due at once. */
        public static final Arrears NEW = new Arrears(0, Integer.MAX_VALUE);
    }

    protected final Actor[] actors = new Actor[SIZE];
    /** For each character, the seconds since it was last updated. */
    protected final float[] owed = new float[SIZE];
    /** For each character, the crowd's updates that it has sat out since then. */
    private final int[] missed = new int[SIZE];

    protected int count;

    public final int count() {
        return count;
    }

    public final Actor actor(int lane) {
        return actors[lane];
    }

    /** Seats a character in the next lane, and returns that. */
    public final int add(Actor actor, Pose pose, Arrears arrears) {
        seat(count, actor, pose, arrears);
        return count++;
    }

    /** Puts a character, with its pose, in a lane. */
    public final void seat(int lane, Actor actor, Pose pose, Arrears arrears) {
        vacate(lane);
        actors[lane] = actor;
        owed[lane] = arrears.seconds;
        missed[lane] = arrears.updates;
        setPose(lane, pose);
    }

    @SuppressWarnings("NullAway") // Lanes past the count are never read, and must not keep a character alive.
    public final void dropLast() {
        vacate(--count);
        actors[count] = null;
    }

    public final float owed(int lane) {
        return owed[lane];
    }

    public final Arrears arrears(int lane) {
        return new Arrears(owed[lane], missed[lane]);
    }

    public final boolean isUpToDate(int lane) {
        return missed[lane] == 0;
    }

    /** Lets one of the crowd's updates pass, and returns the most that any character has now waited. */
    public final int owe(float dt) {
        int longest = 0;
        for (int lane = 0; lane < count; lane++) {
            owed[lane] += dt;
            missed[lane] = Math.min(missed[lane], Integer.MAX_VALUE - 1) + 1;
            longest = Math.max(longest, missed[lane]);
        }
        return longest;
    }

    /** Plays and solves each character by the time that it is owed, and clears that even on failure: no time counts twice. */
    public final void update(int worker) {
        try {
            solve(worker);
        } finally {
            Arrays.fill(owed, 0);
            Arrays.fill(missed, 0);
        }
    }

    protected abstract void solve(int worker);

    /** Forgets whoever was in the lane. */
    protected void vacate(int lane) {}

    protected abstract void setPose(int lane, Pose pose);

    public abstract Pose pose(int lane, Pose dest);

    public abstract Matrix4f modelMatrix(int lane, int joint, Matrix4f dest);

    /** Writes each character's skinning matrices at its index in {@code buffer}. */
    public abstract void skin(Skin skin, float[] buffer, int worker);
}
