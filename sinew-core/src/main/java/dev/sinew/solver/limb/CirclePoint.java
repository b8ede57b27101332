package dev.sinew.solver.limb;

import dev.sinew.math.Trig;

/**
 * An angle θ from 0 to π, kept as the point radius × (cos θ, sin θ) so that using it takes no trigonometry.
 *
 * <p>tan(θ/2) is both y / (r + x) and (r - x) / y, each exact on its own side of the circle. So it is also the sum of the
 * numerators over the sum of the denominators, which is exact all round. Those two sums are {@link #halfSine} and {@link
 * #halfCosine}: the parts of the quaternion of θ, up to a common factor.
 */
final class CirclePoint {
    float x, y, radius;

    void set(float x, float y, float radius) {
        this.x = x;
        this.y = y;
        this.radius = radius;
    }

    float halfSine() {
        return y + (radius - x);
    }

    float halfCosine() {
        return (radius + x) + y;
    }

    float radians() {
        return Trig.atan2(y, x);
    }
}
