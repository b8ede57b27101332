package dev.sinew.rig;

/** How a component fared in the last solve, as a live view. Error and "reached" are measured on the solved pose. */
public final class Status {
    /** Whether the component ran. */
    public enum State {
        /** Disabled, at weight 0, or not solved yet. */
        OFF,
        /** It lacks a bone, a target or a ground, and did nothing. */
        WAITING,
        /** Its goal was not finite, so it did nothing this frame. */
        SKIPPED,
        /** It ran. */
        ACTIVE
    }

    private final Component<?> owner;
    private State state = State.OFF;
    private String reason = "not solved yet";
    private float error;
    private boolean reached;
    private int iterations;

    Status(Component<?> owner) {
        this.owner = owner;
    }

    public State state() {
        return state;
    }

    /** Why the component did nothing, or a remark on what it did; often empty. */
    public String reason() {
        return reason;
    }

    /** What is left to the goal: model units for a position, radians for a direction. 0 unless active. */
    public float error() {
        owner.catchUp();
        return error;
    }

    /** Whether the last solve met the goal, within the component's tolerance. */
    public boolean reached() {
        owner.catchUp();
        return reached;
    }

    /** How many rounds the solver took; 1 for a closed form. */
    public int iterations() {
        owner.catchUp();
        return iterations;
    }

    void set(State state, String reason) {
        // Storing a reference costs a write barrier, and most frames change neither.
        if (this.state != state || !this.reason.equals(reason)) {
            this.state = state;
            this.reason = reason;
        }
        measured(0, false, 0);
    }

    void measured(float error, boolean reached, int iterations) {
        this.error = error;
        this.reached = reached;
        this.iterations = iterations;
    }

    @Override
    public String toString() {
        String result = state == State.ACTIVE ? (reached() ? " reached" : " not reached") + ", error " + error() : "";
        return state + result + (reason.isEmpty() ? "" : ": " + reason);
    }
}
