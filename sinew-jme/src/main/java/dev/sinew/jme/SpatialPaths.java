package dev.sinew.jme;

import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The way from one spatial to another, for files. An exporter follows a reference wherever it leads, so one to the root
 * node would put the whole scene in a character's file; a path out of what was saved just leads nowhere.
 *
 * <p>A path is the number of steps up, the name of the spatial there, and for each step down a child's name and its
 * place among the children of that name.
 */
final class SpatialPaths {
    private SpatialPaths() {}

    /** Empty if they are not in one scene. */
    static String[] between(Spatial from, Spatial to) {
        Spatial top = from;
        int up = 0;
        while (!ModelTree.isWithin(to, top)) {
            top = top.getParent();
            up++;
            if (top == null) {
                return new String[0];
            }
        }
        Deque<String> path = new ArrayDeque<>();
        for (Spatial at = to; at != top; at = at.getParent()) {
            path.push(Integer.toString(named(at.getParent(), name(at)).indexOf(at)));
            path.push(name(at));
        }
        path.push(name(top));
        path.push(Integer.toString(up));
        return path.toArray(new String[0]);
    }

    static @Nullable Spatial follow(Spatial from, String @Nullable [] path) {
        if (path == null || path.length == 0) {
            return null;
        }
        Spatial at = from;
        for (int up = Integer.parseInt(path[0]); up > 0 && at != null; up--) {
            at = at.getParent();
        }
        if (at == null || (at != from && !name(at).equals(path[1]))) {
            return null;
        }
        for (int i = 2; i < path.length; i += 2) {
            List<Spatial> candidates = named(at, path[i]);
            int place = Integer.parseInt(path[i + 1]);
            if (place >= candidates.size()) {
                return null;
            }
            at = candidates.get(place);
        }
        return at;
    }

    private static List<Spatial> named(Spatial parent, String name) {
        return parent instanceof Node node
                ? node.getChildren().stream()
                        .filter(child -> name(child).equals(name))
                        .toList()
                : List.of();
    }

    private static String name(Spatial spatial) {
        return String.valueOf(spatial.getName());
    }
}
