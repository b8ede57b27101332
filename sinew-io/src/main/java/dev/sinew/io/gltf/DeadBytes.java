package dev.sinew.io.gltf;

import dev.sinew.io.format.Chunks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Takes out of a document the accessors that nothing uses, with their buffer views and their bytes, also from the middle
 * of a view that others share. A compressed view goes whole or not at all.
 */
final class DeadBytes {
    /** Extensions that refer to no accessor or view, or to those that are listed here. */
    private static final Pattern KNOWN =
            Pattern.compile("VRM(C_\\w+)?|KHR_(animation_pointer|node_\\w+|xmp\\w*)|MSFT_lod"
                    + "|\\w+_(meshopt_compression|draco_mesh_compression|mesh_(quantization|gpu_instancing)"
                    + "|(materials?|texture|lights)_\\w+)");
    /** Where indices are, as paths in which * is every item or value. */
    private static final List<String> ACCESSOR_USES = List.of(
            "animations/*/samplers/*/input",
            "animations/*/samplers/*/output",
            "skins/*/inverseBindMatrices",
            "meshes/*/primitives/*/indices",
            "meshes/*/primitives/*/attributes/*",
            "meshes/*/primitives/*/targets/*/*",
            "nodes/*/extensions/EXT_mesh_gpu_instancing/attributes/*");

    private static final String DENSE_USE = "accessors/*/bufferView";
    private static final List<String> WHOLE_VIEW_USES = List.of(
            "accessors/*/sparse/*/bufferView",
            "images/*/bufferView",
            "meshes/*/primitives/*/extensions/KHR_draco_mesh_compression/bufferView");
    /** Bytes are cut in multiples of this, so that all that stays keeps its alignment. */
    private static final int WORD = 4;

    private final ObjectNode json;
    /** Whether an extension that is not known may hold indices, so that none may change and no mesh's data is dead. */
    private final boolean keepsIndices;

    private DeadBytes(ObjectNode json) {
        this.json = json;
        keepsIndices = json.path("extensionsUsed")
                .valueStream()
                .anyMatch(name -> !KNOWN.matcher(name.asString("")).matches());
    }

    /**
     * Edits the document, and returns what is left of its first buffer.
     *
     * @param keys the accessors that animations used before they were replaced
     */
    static Chunks remove(ObjectNode json, Chunks binary, BitSet keys) {
        DeadBytes document = new DeadBytes(json);
        BitSet dead = new BitSet();
        dead.set(0, json.path("accessors").size());
        if (document.keepsIndices) {
            dead.and(keys);
        }
        dead.andNot(used(json, ACCESSOR_USES));
        return dead.isEmpty() ? binary : document.remove(dead, binary);
    }

    /** The accessors that a document's animations use. */
    static BitSet keys(JsonNode json) {
        return used(json, ACCESSOR_USES.subList(0, 2));
    }

    private Chunks remove(BitSet deadAccessors, Chunks binary) {
        List<String> viewUses =
                Stream.concat(Stream.of(DENSE_USE), WHOLE_VIEW_USES.stream()).toList();
        BitSet deadViews = used(json, viewUses), thinned = new BitSet();
        deadAccessors.stream()
                .map(index ->
                        json.path("accessors").path(index).path("bufferView").asInt(-1))
                .filter(view -> view >= 0)
                .forEach(thinned::set);
        drop(
                "accessors",
                deadAccessors,
                ACCESSOR_USES,
                accessor -> accessor.removeAll()
                        .put("componentType", Component.FLOAT.code)
                        .put("count", 1)
                        .put("type", "SCALAR"));
        deadViews.andNot(used(json, viewUses));
        thinned.andNot(deadViews);
        thinned.andNot(used(json, WHOLE_VIEW_USES));

        Map<Integer, List<ObjectNode>> tenants = new HashMap<>();
        visit(
                json,
                DENSE_USE,
                (accessor, key) -> tenants.computeIfAbsent(accessor.path(key).asInt(-1), view -> new ArrayList<>())
                        .add(accessor));
        List<Range> ranges = new ArrayList<>();
        for (int view = 0; view < json.path("bufferViews").size(); view++) {
            if (!deadViews.get(view)) {
                Field field = new Field(json.path("bufferViews").get(view), "bufferViews[" + view + "]");
                boolean packed = Document.meshopt(field).exists();
                boolean cuts =
                        thinned.get(view) && !packed && !field.get("byteStride").exists();
                addRange(field, cuts ? tenants.getOrDefault(view, List.of()) : List.of(), ranges);
                addRange(Document.meshopt(field), List.of(), ranges);
            }
        }
        drop(
                "bufferViews",
                deadViews,
                viewUses,
                view -> view.removeAll().put("buffer", 0).put("byteLength", 1));
        return keep(ranges, binary.toArray());
    }

    /** A buffer view of the first buffer, or its compressed data. With tenants, only their bytes are needed. */
    private record Range(ObjectNode owner, int start, int end, List<Range> tenants) {
        List<Range> needed() {
            return tenants.isEmpty() ? List.of(this) : tenants;
        }
    }

    private static void addRange(Field view, List<ObjectNode> accessors, List<Range> ranges) {
        if (view.json() instanceof ObjectNode owner && view.get("buffer").count() == 0) {
            int start = view.get("byteOffset").count(0),
                    end = start + view.get("byteLength").count();
            List<Range> tenants = accessors.stream()
                    .map(accessor -> {
                        int from = (int) Math.min(
                                end,
                                (long) start
                                        + Math.max(
                                                0, accessor.path("byteOffset").asInt(0)));
                        return new Range(accessor, from, (int) Math.min(end, from + size(accessor)), List.of());
                    })
                    .toList();
            ranges.add(new Range(owner, start, end, tenants));
        }
    }

    /** In bytes, tightly packed. What is not plain to tell runs to the end of its view. */
    private static long size(ObjectNode accessor) {
        Integer width = Map.of("SCALAR", 1, "VEC2", 2, "VEC3", 3, "VEC4", 4, "MAT4", 16)
                .get(accessor.path("type").asString(""));
        int code = accessor.path("componentType").asInt(0),
                count = accessor.path("count").asInt(0);
        return Stream.of(Component.values())
                .filter(type -> type.code == code && count > 0)
                .findFirst()
                .map(type -> width == null ? Integer.MAX_VALUE : (long) width * type.bytes * count)
                .orElse((long) Integer.MAX_VALUE);
    }

    /** Joins the needed stretches, and moves every offset to where its byte then is. */
    private static Chunks keep(List<Range> ranges, byte[] bytes) {
        Chunks kept = new Chunks();
        TreeMap<Integer, Integer> cutBefore = new TreeMap<>(Map.of(0, 0));
        int reached = 0;
        for (Range needed : ranges.stream()
                .flatMap(range -> range.needed().stream())
                .sorted(Comparator.comparingInt(Range::start))
                .toList()) {
            int from = Math.max(reached, needed.start / WORD * WORD), to = Container.padded(needed.end);
            cutBefore.put(from, from - kept.size());
            if (to > from) {
                kept.add(Arrays.copyOfRange(bytes, from, to));
                reached = to;
            }
        }
        IntUnaryOperator moved =
                at -> at - Objects.requireNonNull(cutBefore.floorEntry(at)).getValue();
        for (Range range : ranges) {
            int start = range.needed().stream()
                    .mapToInt(part -> moved.applyAsInt(part.start))
                    .min()
                    .orElseThrow();
            int end = range.needed().stream()
                    .mapToInt(part -> moved.applyAsInt(part.start) + part.end - part.start)
                    .max()
                    .orElseThrow();
            start -= range.tenants.isEmpty() ? 0 : start % WORD;
            range.owner.put("byteOffset", start).put("byteLength", end - start);
            for (Range tenant : range.tenants) {
                tenant.owner.put("byteOffset", moved.applyAsInt(tenant.start) - start);
            }
        }
        return kept;
    }

    /** Takes items out of a list and renumbers their uses or, where indices must stay, leaves stubs that hold no data. */
    private void drop(String list, BitSet dead, List<String> uses, Consumer<ObjectNode> stub) {
        if (!(json.get(list) instanceof ArrayNode items)) {
            return;
        }
        if (keepsIndices) {
            dead.stream()
                    .filter(index -> index < items.size())
                    .forEach(index -> stub.accept((ObjectNode) items.get(index)));
            return;
        }
        int[] renumbered = new int[items.size()];
        ArrayNode left = json.putArray(list);
        for (int index = 0; index < renumbered.length; index++) {
            renumbered[index] = left.size();
            if (!dead.get(index)) {
                left.add(items.get(index));
            }
        }
        uses.forEach(path -> visit(json, path, (owner, key) -> {
            int index = owner.path(key).asInt(-1);
            if (index >= 0 && index < renumbered.length) {
                owner.put(key, renumbered[index]);
            }
        }));
        if (left.isEmpty()) {
            json.remove(list);
        }
    }

    private static BitSet used(JsonNode json, List<String> paths) {
        BitSet used = new BitSet();
        int most =
                Math.max(json.path("accessors").size(), json.path("bufferViews").size());
        paths.forEach(path -> visit(json, path, (owner, key) -> {
            int index = owner.path(key).asInt(-1);
            if (index >= 0 && index < most) {
                used.set(index);
            }
        }));
        return used;
    }

    /** Gives each object that has the path's last key, with that key. */
    private static void visit(JsonNode node, String path, BiConsumer<ObjectNode, String> use) {
        int slash = path.indexOf('/');
        if (slash >= 0) {
            String step = path.substring(0, slash);
            (step.equals("*") ? node.valueStream() : Stream.of(node.path(step)))
                    .forEach(child -> visit(child, path.substring(slash + 1), use));
        } else if (node instanceof ObjectNode owner) {
            (path.equals("*") ? List.copyOf(owner.propertyNames()) : List.of(path))
                    .stream().filter(owner::has).forEach(key -> use.accept(owner, key));
        }
    }
}
