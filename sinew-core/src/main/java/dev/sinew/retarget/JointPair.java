package dev.sinew.retarget;

/** Where one of the character's joints gets its rotation from. Immutable. */
public final class JointPair {
    private final String part;
    private final int joint;
    private final int source;
    private final int next;
    private final float share;

    JointPair(String part, int joint, int source, int next, float share) {
        this.part = part;
        this.joint = joint;
        this.source = source;
        this.next = next;
        this.share = share;
    }

    /** The slot or chain that it belongs to, or "same name" for a joint that both rigs have. */
    public String part() {
        return part;
    }

    /** The character's joint. */
    public int joint() {
        return joint;
    }

    /** The source's joint that it follows. */
    public int source() {
        return source;
    }

    /** The source's joint that it also follows, where chains differ in their number of joints. */
    public int next() {
        return next;
    }

    /** From 0 to 1: how much it follows {@link #next} rather than {@link #source}. */
    public float share() {
        return share;
    }
}
