package dev.sinew.io.fbx.scene;

import dev.sinew.InputException;
import dev.sinew.io.fbx.container.Container;
import dev.sinew.io.fbx.container.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A file's objects with their connections, and its settings. */
public final class Document {
    private final Container container;
    private final List<Element> elements = new ArrayList<>();
    private final Space space;
    private final Clock clock;

    public Document(Container container) {
        this.container = container;
        Node root = container.root();
        for (String section : List.of("Objects", "Connections")) {
            if (!root.child(section).exists()) {
                throw new InputException(
                        "the file is cut short or damaged: it has no " + section + ". Copy or export it again.");
            }
        }
        try {
            Properties settings = new Properties(root.child("GlobalSettings"), null);
            space = Space.of(settings);
            clock = Clock.of(root.child("FBXHeaderExtension"), settings);
        } catch (InputException e) {
            throw e.at("GlobalSettings");
        }
        connect(root.child("Connections"), readObjects(root));
    }

    private Map<Long, Element> readObjects(Node root) {
        Map<String, Properties> templates = new HashMap<>();
        for (Node type : root.child("Definitions").children("ObjectType")) {
            templates.put(type.text(0), new Properties(type.child("PropertyTemplate"), null));
        }
        Map<Long, Element> byId = new HashMap<>();
        for (Node object : root.child("Objects").children()) {
            Element element = new Element(object, templates.getOrDefault(object.name(), Properties.NONE));
            elements.add(element);
            byId.putIfAbsent(element.id(), element);
        }
        // That id is the scene's root, which is no object.
        byId.remove(0L);
        return byId;
    }

    private static void connect(Node connections, Map<Long, Element> byId) {
        for (Node connection : connections.children()) {
            String kind = connection.text(0);
            boolean toProperty = kind.equals("OP");
            Element source = byId.get(connection.integer(1, 0)), destination = byId.get(connection.integer(2, 0));
            if (source != null && destination != null && (toProperty || kind.equals("OO"))) {
                Element.Link link = new Element.Link(source, destination, toProperty ? connection.text(3) : "");
                source.outgoing.add(link);
                destination.incoming.add(link);
            }
        }
    }

    public Container container() {
        return container;
    }

    /** The objects of a kind, in the file's order. */
    public List<Element> all(String kind) {
        return elements.stream().filter(element -> element.is(kind)).toList();
    }

    public Space space() {
        return space;
    }

    public Clock clock() {
        return clock;
    }
}
