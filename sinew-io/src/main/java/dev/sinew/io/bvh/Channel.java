package dev.sinew.io.bvh;

import dev.sinew.clip.Property;
import dev.sinew.math.internal.EulerOrder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** What one column of the motion holds. */
enum Channel {
    X_POSITION("Xposition", Property.TRANSLATION, 0),
    Y_POSITION("Yposition", Property.TRANSLATION, 1),
    Z_POSITION("Zposition", Property.TRANSLATION, 2),
    X_ROTATION("Xrotation", Property.ROTATION, 0),
    Y_ROTATION("Yrotation", Property.ROTATION, 1),
    Z_ROTATION("Zrotation", Property.ROTATION, 2),
    X_SCALE("Xscale", Property.SCALE, 0),
    Y_SCALE("Yscale", Property.SCALE, 1),
    Z_SCALE("Zscale", Property.SCALE, 2);

    static final List<Channel> POSITIONS = List.of(X_POSITION, Y_POSITION, Z_POSITION);
    static final List<Channel> ROTATIONS = List.of(Z_ROTATION, X_ROTATION, Y_ROTATION);
    static final List<Channel> BOTH = List.of(X_POSITION, Y_POSITION, Z_POSITION, Z_ROTATION, X_ROTATION, Y_ROTATION);

    final String word;
    final Property property;
    final int axis;

    Channel(String word, Property property, int axis) {
        this.word = word;
        this.property = property;
        this.axis = axis;
    }

    static Channel of(Property property, int axis) {
        return values()[3 * property.ordinal() + axis];
    }

    static int count(List<Channel> channels, Property property) {
        return (int) channels.stream().filter(c -> c.property == property).count();
    }

    /** The order of the rotation channels; axes that have none come last, as Z, X, Y. */
    static EulerOrder order(List<Channel> channels) {
        IntStream declared =
                channels.stream().filter(c -> c.property == Property.ROTATION).mapToInt(c -> c.axis);
        int[] axes =
                IntStream.concat(declared, IntStream.of(2, 0, 1)).distinct().toArray();
        return Arrays.stream(EulerOrder.values())
                .filter(order -> order.axis(0) == axes[0] && order.axis(1) == axes[1])
                .findFirst()
                .orElseThrow();
    }
}
