package dev.sinew.io.fbx.scene;

import dev.sinew.InputException;
import dev.sinew.internal.SizeLimit;
import dev.sinew.skeleton.Skeleton;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A node of the scene.
 *
 * @param parent its index among the nodes, which is lower than this one's, or {@link Skeleton#NONE}
 */
public record SceneNode(Element element, int parent, NodeTransform transform, Inheritance inheritance) {
    /** How the parent's scale reaches a node, in the order of {@code InheritType}. It always moves the node's origin. */
    public enum Inheritance {
        /** It multiplies the node's own, along the node's axes, so nothing shears. */
        BY_AXIS,
        /** As a matrix, which is what glTF and Sinew do. */
        FULL,
        /** The parent's own scale is left out, as by Maya's segment scale compensation. */
        NOT_PARENTS
    }

    /** Depth first, and children in the order of their connections. */
    public static List<SceneNode> all(Document document) {
        List<Element> models = document.all("Model");
        SizeLimit.JOINTS.check(models.size());
        Map<Element, Element> parents = new HashMap<>();
        for (Element model : models) {
            for (Element.Link link : model.outgoing) {
                if (link.destination().is("Model") && link.property().isEmpty()) {
                    parents.putIfAbsent(model, link.destination());
                }
            }
        }
        List<SceneNode> nodes = new ArrayList<>();
        Map<Element, Integer> indices = new HashMap<>();
        Deque<Element> pending = new ArrayDeque<>(
                models.stream().filter(model -> !parents.containsKey(model)).toList());
        while (!pending.isEmpty()) {
            Element model = pending.pop();
            if (indices.putIfAbsent(model, nodes.size()) == null) {
                nodes.add(of(model, indices.getOrDefault(parents.get(model), Skeleton.NONE)));
                List<Element> children = model.sources("Model");
                Collections.reverse(children);
                children.stream()
                        .filter(child -> model.equals(parents.get(child)))
                        .forEach(pending::push);
            }
        }
        for (Element model : models) {
            if (!indices.containsKey(model)) {
                throw model.error("its parents form a cycle. Export the file again.");
            }
        }
        return nodes;
    }

    private static SceneNode of(Element model, int parent) {
        try {
            Properties properties = model.properties();
            long type = properties.integer("InheritType", 0);
            Inheritance inheritance =
                    type == 0 ? Inheritance.BY_AXIS : type == 2 ? Inheritance.NOT_PARENTS : Inheritance.FULL;
            return new SceneNode(
                    model,
                    parent,
                    new NodeTransform(properties),
                    parent == Skeleton.NONE ? Inheritance.FULL : inheritance);
        } catch (InputException e) {
            throw e.at(model.describe());
        }
    }

    /** Whether its author made it as a bone. */
    public boolean isBone() {
        return element.subtype().startsWith("Limb") || element.subtype().equals("Root");
    }
}
