package dev.sinew.crowd.block;

import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skin;
import org.joml.Matrix4f;

/** Up to {@link #SIZE} characters that are updated together, by one thread. They fill the first {@link #count} lanes. */
public abstract class Block {
    public static final int SIZE = 32;

    protected final Actor[] actors = new Actor[SIZE];
    /** For each character, the seconds since it was last updated. */
    protected final float[] owed = new float[SIZE];

    protected int count;

    public final int count() {
        return count;
    }

    public final Actor actor(int lane) {
        return actors[lane];
    }

    /** Seats a character in the next lane, and returns that. */
    public final int add(Actor actor, Pose pose, float secondsOwed) {
        seat(count, actor, pose, secondsOwed);
        return count++;
    }

    /** Puts a character, with its pose, in a lane. */
    public final void seat(int lane, Actor actor, Pose pose, float secondsOwed) {
        actors[lane] = actor;
        owed[lane] = secondsOwed;
        setPose(lane, pose);
    }

    @SuppressWarnings("NullAway") // Lanes past the count are never read, and must not keep a character alive.
    public final void dropLast() {
        actors[--count] = null;
    }

    public final float owed(int lane) {
        return owed[lane];
    }

    /** Lets time pass without an update. */
    public final void owe(float dt) {
        for (int lane = 0; lane < count; lane++) {
            owed[lane] += dt;
        }
    }

    /** Plays and solves each character by the time that it is owed, and clears that. */
    public final void update(int worker) {
        solve(worker);
        for (int lane = 0; lane < count; lane++) {
            owed[lane] = 0;
        }
    }

    protected abstract void solve(int worker);

    protected abstract void setPose(int lane, Pose pose);

    public abstract Pose pose(int lane, Pose dest);

    public abstract Matrix4f modelMatrix(int lane, int joint, Matrix4f dest);

    /** Writes each character's skinning matrices at its index in {@code buffer}. */
    public abstract void skin(Skin skin, float[] buffer, int worker);
}
