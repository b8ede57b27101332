package dev.sinew.crowd.simd;

/** A vector in each lane. */
public record Vec(Value x, Value y, Value z) {
    public Vec add(Vec b) {
        return new Vec(x.add(b.x), y.add(b.y), z.add(b.z));
    }

    public Vec sub(Vec b) {
        return new Vec(x.sub(b.x), y.sub(b.y), z.sub(b.z));
    }

    public Vec mul(Vec b) {
        return new Vec(x.mul(b.x), y.mul(b.y), z.mul(b.z));
    }

    public Vec mul(Value b) {
        return mul(new Vec(b, b, b));
    }

    /** (x + y) + z, of the products. */
    public Value dot(Vec b) {
        return x.mul(b.x).add(y.mul(b.y)).add(z.mul(b.z));
    }

    public Value length() {
        return dot(this).sqrt();
    }

    /** Summed from the other end, as JOML does. */
    public Value lengthSquaredBackwards() {
        return z.mul(z).add(y.mul(y)).add(x.mul(x));
    }

    public Vec cross(Vec b) {
        return new Vec(
                y.mul(b.z).sub(z.mul(b.y)),
                z.mul(b.x).sub(x.mul(b.z)),
                x.mul(b.y).sub(y.mul(b.x)));
    }

    /** This where the flag is set. */
    public Vec where(Value flag, Vec otherwise) {
        return new Vec(flag.pick(x, otherwise.x), flag.pick(y, otherwise.y), flag.pick(z, otherwise.z));
    }
}
