package dev.sinew.crowd.simd;

/** A quaternion in each lane. */
public record Quat(Value x, Value y, Value z, Value w) {
    public Quat(Vec axis, Value w) {
        this(axis.x(), axis.y(), axis.z(), w);
    }

    /** The product, summed in JOML's order. */
    public Quat mul(Quat b) {
        return new Quat(
                y.mul(b.z).sub(z.mul(b.y)).add(x.mul(b.w)).add(w.mul(b.x)),
                y.mul(b.w).add(z.mul(b.x)).sub(x.mul(b.z)).add(w.mul(b.y)),
                z.mul(b.w).sub(y.mul(b.x)).add(x.mul(b.y)).add(w.mul(b.z)),
                w.mul(b.w).sub(z.mul(b.z).add(y.mul(b.y)).add(x.mul(b.x))));
    }

    /** The product, summed in pairs as the two-bone kernel does. */
    public Quat mulInPairs(Quat b) {
        return new Quat(
                w.mul(b.x).add(x.mul(b.w)).add(y.mul(b.z).sub(z.mul(b.y))),
                w.mul(b.y).add(y.mul(b.w)).add(z.mul(b.x).sub(x.mul(b.z))),
                w.mul(b.z).add(z.mul(b.w)).add(x.mul(b.y).sub(y.mul(b.x))),
                w.mul(b.w).sub(x.mul(b.x)).sub(y.mul(b.y).add(z.mul(b.z))));
    }

    public Quat mul(Value b) {
        return new Quat(x.mul(b), y.mul(b), z.mul(b), w.mul(b));
    }

    /** this × near + b × far. */
    public Quat mix(Value near, Quat b, Value far) {
        return new Quat(
                x.mul(near).add(b.x.mul(far)),
                y.mul(near).add(b.y.mul(far)),
                z.mul(near).add(b.z.mul(far)),
                w.mul(near).add(b.w.mul(far)));
    }

    /** Above 0 where any of the four differs. */
    public Value apart(Quat b) {
        return x.sub(b.x)
                .abs()
                .add(y.sub(b.y).abs())
                .add(z.sub(b.z).abs())
                .add(w.sub(b.w).abs());
    }

    public Quat conjugate() {
        return new Quat(x.neg(), y.neg(), z.neg(), w);
    }

    /** As {@code Rotations.rotate}. */
    public Vec rotate(Vec v) {
        Vec axis = new Vec(x, y, z), half = axis.cross(v), t = half.add(half);
        return v.add(t.mul(w)).add(axis.cross(t));
    }

    /** As {@code Rotations.normalize}, but with NaN where that would give up. */
    public Quat normalize() {
        Value squared = w.mul(w).add(z.mul(z)).add(y.mul(y)).add(x.mul(x));
        return mul(squared.ifBelow(
                w.constant(1e-29f), w.constant(Float.NaN), squared.sqrt().inverse()));
    }

    /** This where the flag is set. */
    public Quat where(Value flag, Quat otherwise) {
        return new Quat(
                flag.pick(x, otherwise.x),
                flag.pick(y, otherwise.y),
                flag.pick(z, otherwise.z),
                flag.pick(w, otherwise.w));
    }
}
