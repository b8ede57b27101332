package dev.sinew.io.fbx.writing;

import dev.sinew.io.fbx.container.Node;
import dev.sinew.io.fbx.container.Numbers;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Vector3fc;

/** Makes the records that objects are built of. */
final class Records {
    private Records() {}

    static Node properties(Node... properties) {
        return Node.of("Properties70").with(properties);
    }

    static Node integer(String name, int value) {
        return Node.of("P", name, "int", "Integer", "", value);
    }

    static Node choice(String name, int value) {
        return Node.of("P", name, "enum", "", "", value);
    }

    static Node real(String name, double value) {
        return Node.of("P", name, "double", "Number", "", value);
    }

    /** A number that can be animated. */
    static Node number(String name, double value) {
        return Node.of("P", name, "Number", "", "A", value);
    }

    static Node vector(String name, String type, Vector3fc value) {
        return Node.of("P", name, type, "", "A", (double) value.x(), (double) value.y(), (double) value.z());
    }

    static Node time(String name, long ticks) {
        return Node.of("P", name, "KTime", "Time", "", ticks);
    }

    static Node matrix(String name, Matrix4d matrix) {
        return Node.of(name, Numbers.of(matrix.get(new double[16])));
    }

    /** The same object with these properties in place of any of their names. */
    static Node withProperties(Node object, Node... changed) {
        Set<String> names =
                Arrays.stream(changed).map(property -> property.text(0)).collect(Collectors.toSet());
        Stream<Node> kept =
                object.child("Properties70").children().stream().filter(property -> !names.contains(property.text(0)));
        return object.withChild(
                properties(Stream.concat(kept, Arrays.stream(changed)).toArray(Node[]::new)));
    }

    /** As binary files join an object's name and its class. */
    static String name(String name, String className) {
        return name.replace('\0', '_') + "\0\1" + className;
    }
}
