package dev.sinew.io.fbx.container;

import dev.sinew.io.format.Text;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One record of the file. Nothing changes its lists, so trees may share records.
 *
 * @param values each a {@code Byte} (a flag or a letter), {@code Short}, {@code Integer}, {@code Long}, {@code Float},
 *     {@code Double}, {@link Numbers}, {@code byte[]} or {@code String}. A string has a character for each of the file's
 *     bytes, since some hold binary data; {@link #text} decodes it
 */
public record Node(String name, List<Object> values, List<Node> children) {
    /** Stands for a record that is not there. */
    public static final Node ABSENT = new Node("", List.of(), List.of());

    /** A record with no children. Its strings are text, and are stored as UTF-8. */
    public static Node of(String name, Object... values) {
        List<Object> stored = Arrays.stream(values)
                .map(value -> value instanceof String text ? encode(text) : value)
                .toList();
        return new Node(name, stored, List.of());
    }

    public Node with(Node... children) {
        return with(List.of(children));
    }

    /** The same record with these children in place of its own. */
    public Node with(List<Node> children) {
        return new Node(name, values, children);
    }

    /** The same record with {@code child} in place of the first of its name, or else at the end. */
    public Node withChild(Node child) {
        List<Node> all = new ArrayList<>(children);
        int at = all.stream().map(Node::name).toList().indexOf(child.name);
        if (at < 0) {
            all.add(child);
        } else {
            all.set(at, child);
        }
        return with(all);
    }

    /** The same record with another value at an index that it has. A string is text, as for {@link #of}. */
    public Node withValue(int index, Object value) {
        List<Object> all = new ArrayList<>(values);
        all.set(index, value instanceof String text ? encode(text) : value);
        return new Node(name, all, children);
    }

    public boolean exists() {
        return !name.isEmpty();
    }

    /** The first of this name, or {@link #ABSENT}. */
    public Node child(String childName) {
        for (Node child : children) {
            if (child.name.equals(childName)) {
                return child;
            }
        }
        return ABSENT;
    }

    public List<Node> children(String childName) {
        return children.stream().filter(child -> child.name.equals(childName)).toList();
    }

    /** Empty if there is no string at the index. */
    public String text(int index) {
        return index < values.size() && values.get(index) instanceof String bytes ? decode(bytes) : "";
    }

    public double number(int index, double otherwise) {
        return index < values.size() && values.get(index) instanceof Number number ? number.doubleValue() : otherwise;
    }

    public long integer(int index, long otherwise) {
        return index < values.size() && values.get(index) instanceof Number number ? number.longValue() : otherwise;
    }

    /** The array in the child of this name; empty if there is none. */
    public Numbers array(String childName) {
        List<Object> held = child(childName).values;
        return !held.isEmpty() && held.get(0) instanceof Numbers numbers ? numbers : Numbers.EMPTY;
    }

    static String encode(String text) {
        return new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
    }

    static String decode(String bytes) {
        for (int i = 0; i < bytes.length(); i++) {
            if (bytes.charAt(i) > Byte.MAX_VALUE) {
                // An object's name has a zero byte before its class, which would pass for UTF-16.
                int end = bytes.indexOf(0, i) < 0 ? bytes.length() : bytes.indexOf(0, i);
                return Text.decode(bytes.substring(0, end).getBytes(StandardCharsets.ISO_8859_1))
                        + bytes.substring(end);
            }
        }
        return bytes;
    }
}
