package dev.sinew.io.fbx.scene;

import dev.sinew.InputException;
import dev.sinew.io.fbx.container.Node;
import dev.sinew.io.fbx.container.Numbers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.joml.Matrix4d;

/** One of the file's objects: a node, a mesh, a curve. It does not change once its document is read. */
public final class Element {
    /**
     * A connection from a source, such as a child node or a curve, to its destination.
     *
     * @param property of the destination; empty if the connection is to the object itself
     */
    public record Link(Element source, Element destination, String property) {}

    private final Node node;
    private final Properties defaults;
    final List<Link> incoming = new ArrayList<>(0);
    final List<Link> outgoing = new ArrayList<>(1);

    Element(Node node, Properties defaults) {
        this.node = node;
        this.defaults = defaults;
    }

    public Node node() {
        return node;
    }

    public long id() {
        return node.integer(0, 0);
    }

    /** As {@code Model} or {@code Deformer}. */
    public boolean is(String kind) {
        return node.name().equals(kind);
    }

    /** As {@code LimbNode} or {@code Cluster}. */
    public String subtype() {
        return node.text(2);
    }

    public String name() {
        return nameOf(node);
    }

    /** Binary files put an object's class after its name, and text files before it. */
    public static String nameOf(Node object) {
        String full = object.text(1);
        int separator = full.indexOf("\0\1"), colons = full.indexOf("::");
        return separator >= 0 ? full.substring(0, separator) : colons >= 0 ? full.substring(colons + 2) : full;
    }

    /** One of its matrices, which is affine whatever rounding its last row has; the identity if it has no such. */
    public Matrix4d matrix(String name) {
        Numbers cells = node.array(name);
        return cells.count() == 4 * 4
                ? new Matrix4d()
                        .set(cells.doubles())
                        .m03(0)
                        .m13(0)
                        .m23(0)
                        .m33(1)
                        .determineProperties()
                : new Matrix4d();
    }

    /** Made anew for each call. */
    public Properties properties() {
        return new Properties(node, defaults);
    }

    /** The connections into this object, in the file's order. */
    public List<Link> incoming() {
        return Collections.unmodifiableList(incoming);
    }

    public List<Link> outgoing() {
        return Collections.unmodifiableList(outgoing);
    }

    /** The objects of a kind that are connected to this one itself, in the file's order. */
    public List<Element> sources(String kind) {
        List<Element> sources = new ArrayList<>();
        for (Link link : incoming) {
            if (link.source.is(kind) && link.property.isEmpty()) {
                sources.add(link.source);
            }
        }
        return sources;
    }

    public List<Element> sources(String kind, String subtype) {
        List<Element> sources = sources(kind);
        sources.removeIf(source -> !source.subtype().equals(subtype));
        return sources;
    }

    /** The object as a message names it. */
    public String describe() {
        return node.name() + (name().isEmpty() ? " " + id() : " \"" + name() + "\"");
    }

    public InputException error(String cause) {
        return new InputException(cause).at(describe());
    }
}
