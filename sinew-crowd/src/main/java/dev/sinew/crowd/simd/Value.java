package dev.sinew.crowd.simd;

import dev.sinew.crowd.simd.Operation.Kind;

/** A float in each lane, as a {@link Program} will find it. Arithmetic on it adds to that program, and rounds as a float's. */
public final class Value {
    final Program program;
    final int place;

    Value(Program program, int place) {
        this.program = program;
        this.place = place;
    }

    public Value constant(float value) {
        return program.constant(value);
    }

    public Value add(Value other) {
        return program.add(Kind.ADD, this, other);
    }

    public Value add(float other) {
        return add(constant(other));
    }

    public Value sub(Value other) {
        return program.add(Kind.SUB, this, other);
    }

    public Value mul(Value other) {
        return program.add(Kind.MUL, this, other);
    }

    public Value mul(float other) {
        return mul(constant(other));
    }

    public Value div(Value other) {
        return program.add(Kind.DIV, this, other);
    }

    /** 1 - this. */
    public Value complement() {
        return constant(1).sub(this);
    }

    /** 1 / this. */
    public Value inverse() {
        return constant(1).div(this);
    }

    public Value neg() {
        return mul(-1);
    }

    public Value sqrt() {
        return program.add(Kind.SQRT, this);
    }

    public Value abs() {
        return program.add(Kind.ABS, this);
    }

    /** {@code this < bound ? then : otherwise}, so {@code otherwise} for NaN. */
    public Value ifBelow(Value bound, Value then, Value otherwise) {
        return program.add(Kind.IF_LESS, this, bound, then, otherwise);
    }

    // A flag is 1 or 0.

    /** {@code then} where this flag is set. */
    public Value pick(Value then, Value otherwise) {
        return constant(0).ifBelow(this, then, otherwise);
    }

    /** This flag, where {@code less < more}. */
    public Value andLess(Value less, Value more) {
        return less.ifBelow(more, this, constant(0));
    }

    public Value andLess(float less, Value more) {
        return andLess(constant(less), more);
    }

    public Value andLess(Value less, float more) {
        return andLess(less, constant(more));
    }

    /** This flag, where all three are above 0. */
    public Value andPositive(Vec v) {
        return andLess(0, v.x()).andLess(0, v.y()).andLess(0, v.z());
    }
}
