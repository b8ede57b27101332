package dev.sinew.io.fbx.writing;

import dev.sinew.io.fbx.container.Container;
import dev.sinew.io.fbx.container.Node;
import dev.sinew.io.fbx.scene.Element;
import dev.sinew.io.fbx.scene.Properties;
import dev.sinew.io.format.Encoded;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** A file being written: the objects and connections of a document, which may be added to, replaced and removed. */
final class Draft {
    /** The id of the scene's root. */
    static final long ROOT = 0;

    /** Low ids could be taken for the root, or for a document. */
    private static final long FIRST_ID = 1_000_000;

    private final Container file;
    private final List<Node> objects;
    private final List<Node> connections;
    private final Map<Long, Integer> places = new HashMap<>();
    private final Set<Long> removed = new HashSet<>();
    private final Set<List<Long>> unlinked = new HashSet<>();
    private long nextId = FIRST_ID;

    Draft(Container original) {
        file = original.asBinary();
        objects = new ArrayList<>(file.root().child("Objects").children());
        connections = new ArrayList<>(file.root().child("Connections").children());
        for (int i = 0; i < objects.size(); i++) {
            places.putIfAbsent(objects.get(i).integer(0, 0), i);
        }
    }

    /** Returns the new object's id. */
    long add(String kind, String nameAndClass, String subtype, Node... children) {
        while (places.containsKey(nextId)) {
            nextId++;
        }
        places.put(nextId, objects.size());
        objects.add(Node.of(kind, nextId, nameAndClass, subtype).with(children));
        return nextId;
    }

    void change(long id, UnaryOperator<Node> change) {
        int place = Objects.requireNonNull(places.get(id));
        objects.set(place, change.apply(objects.get(place)));
    }

    void connect(long source, long destination) {
        connections.add(Node.of("C", "OO", source, destination));
    }

    void connect(long source, long destination, String property) {
        connections.add(Node.of("C", "OP", source, destination, property));
    }

    /** Makes a new node the parent of these, in the place that the first of them had among objects and children. */
    void putBetween(long parent, long node, List<Long> children) {
        Predicate<Node> toParent = link ->
                link.text(0).equals("OO") && link.integer(2, 0) == parent && children.contains(link.integer(1, 0));
        int first = (int) connections.stream().takeWhile(toParent.negate()).count();
        connections.removeIf(toParent);
        connections.add(first, Node.of("C", "OO", node, parent));
        children.forEach(child -> connect(child, node));
        int early = Objects.requireNonNull(places.get(children.get(0)));
        int late = Objects.requireNonNull(places.put(node, early));
        places.put(children.get(0), late);
        Collections.swap(objects, early, late);
    }

    /** Removes an object, and with it the layers, curve nodes and curves that nothing else uses. */
    void remove(Element element) {
        if (removed.add(element.id())) {
            element.incoming().forEach(link -> disconnect(link.source(), element));
        }
    }

    /** A layer, curve node or curve that this leaves with no owner is removed. */
    void disconnect(Element source, Element destination) {
        unlinked.add(List.of(source.id(), destination.id()));
        String owner = switch (source.node().name()) {
            case "AnimationLayer" -> "AnimationStack";
            case "AnimationCurveNode" -> "AnimationLayer";
            case "AnimationCurve" -> "AnimationCurveNode";
            default -> "";
        };
        if (destination.is(owner)
                && source.outgoing().stream()
                        .map(Element.Link::destination)
                        .filter(other -> other.is(owner))
                        .allMatch(other -> unlinked.contains(List.of(source.id(), other.id())))) {
            remove(source);
        }
    }

    Encoded finish() {
        objects.removeIf(object -> removed.contains(object.integer(0, 0)));
        connections.removeIf(link -> {
            long source = link.integer(1, 0),
                    destination = link.integer(link.text(0).startsWith("P") ? 3 : 2, 0);
            return removed.contains(source)
                    || removed.contains(destination)
                    || unlinked.contains(List.of(source, destination));
        });
        Node root = file.root();
        return file.withRoot(root.withChild(definitions(root.child("Definitions")))
                        .withChild(Node.of("Objects").with(objects))
                        .withChild(Node.of("Connections").with(connections))
                        .withChild(takes(root.child("Takes"))))
                .encode();
    }

    /** Autodesk's programs read only the kinds of object that are counted here. */
    private Node definitions(Node old) {
        Map<String, Integer> counts = new LinkedHashMap<>(Map.of("GlobalSettings", 1));
        objects.forEach(object -> counts.merge(object.name(), 1, Integer::sum));
        Map<String, Node> known = new HashMap<>();
        old.children("ObjectType").forEach(type -> known.put(type.text(0), type));
        List<Node> records = new ArrayList<>(List.of(Node.of("Version", 100), Node.of("Count", objects.size() + 1)));
        counts.forEach((kind, count) -> records.add(
                known.getOrDefault(kind, Node.of("ObjectType", kind)).withChild(Node.of("Count", count))));
        return Node.of("Definitions").with(records);
    }

    /** The list that programs show before they import. It repeats the stacks' names and spans. */
    private Node takes(Node old) {
        Map<String, Node> known = new HashMap<>();
        old.children("Take").forEach(take -> known.put(take.text(0), take));
        List<Node> takes = new ArrayList<>();
        for (Node stack : objects.stream()
                .filter(object -> object.name().equals("AnimationStack"))
                .toList()) {
            String name = Element.nameOf(stack);
            Properties span = Properties.of(stack);
            long start = span.integer("LocalStart", 0), stop = span.integer("LocalStop", 0);
            Node take = known.getOrDefault(
                    name,
                    Node.of("Take", name)
                            .with(
                                    Node.of("FileName", name + ".tak"),
                                    Node.of("LocalTime", start, stop),
                                    Node.of("ReferenceTime", start, stop)));
            takes.add(span.has("LocalStop") ? take.withChild(Node.of("LocalTime", start, stop)) : take);
        }
        List<String> names = takes.stream().map(take -> take.text(0)).toList();
        String current = old.child("Current").text(0);
        takes.add(0, Node.of("Current", names.contains(current) || names.isEmpty() ? current : names.get(0)));
        return Node.of("Takes").with(takes);
    }
}
