package dev.sinew.io.fuzz;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Reads bytes as a script of edits to a sound document. Most changes to JSON text only break its syntax; every change
 * to a script gives well-formed JSON, and so reaches the code behind the parser.
 */
final class JsonEdits {
    static final JsonMapper JSON = new JsonMapper();

    /** A script is this byte, the number of a document, and edits: a place, an action and its argument. */
    private static final byte MARK = 1;

    private static final int EDIT_BYTES = 7, MOST_EDITS = 8;
    private static final JsonNodeFactory NEW = JsonNodeFactory.instance;
    private static final JsonNode ODD = JSON.readTree("""
            [null, true, false, "", [], {}, [[]], [null], [{}], 0, 1, -1, 2, 3, 4, 0.5, -0.0, 180, 360, 255, 65536,
             1e-45, 1e-20, 1e9, 1e19, 3e38, -3e38, 1e300, 2147483647, -2147483648, 4294967296, 99999999999999999999,
             [0, 0], [0, 0, 0], [0, 0, 0, 0], [3e38, -3e38, 3e38], [1e-30, 0, 0], "#99999999999", "/", "\\u0000"]""");

    private final List<JsonNode> documents;
    private final List<String> words;

    /** The documents' own keys and strings are used in edits, as are those of {@code vocabulary}. */
    JsonEdits(List<JsonNode> documents, JsonNode vocabulary) {
        this.documents = documents;
        Set<String> found = new TreeSet<>();
        documents.forEach(document -> collect(document, found));
        collect(vocabulary, found);
        words = List.copyOf(found);
    }

    static boolean isScript(byte[] input) {
        return input.length > 1 && input[0] == MARK;
    }

    /** For each document, a script whose edits change nothing yet. */
    List<byte[]> seeds() {
        return IntStream.range(0, documents.size())
                .mapToObj(index -> ByteBuffer.allocate(2 + 2 * EDIT_BYTES)
                        .put(MARK)
                        .put((byte) index)
                        .array())
                .toList();
    }

    byte[] apply(byte[] script) {
        ByteBuffer in = ByteBuffer.wrap(script).position(1);
        JsonNode document = pick(documents, in.get()).deepCopy();
        for (int edits = 0; edits < MOST_EDITS && in.remaining() >= EDIT_BYTES; edits++) {
            List<Place> places = new ArrayList<>();
            list(document, places);
            if (!places.isEmpty()) {
                edit(pick(places, in.getShort()), in.get(), in.getInt(), places);
            }
        }
        return JSON.writeValueAsBytes(document);
    }

    private void edit(Place place, int action, int argument, List<Place> places) {
        JsonNode other = pick(places, argument).get();
        switch (Math.floorMod(action, 10)) {
            case 1, 2 -> place.set(ODD.get(Math.floorMod(argument, ODD.size())).deepCopy());
            case 3 -> place.set(NEW.numberNode(argument >> 24));
            case 4 -> place.set(NEW.numberNode(Float.intBitsToFloat(argument)));
            case 5 -> place.set(NEW.stringNode(pick(words, argument)));
            case 6 -> place.set(other.deepCopy());
            case 7 -> place.remove();
            case 8 -> place.addBeside(pick(words, argument >> 16), other.deepCopy());
            case 9 -> place.addBeside(pick(words, argument), place.get().deepCopy());
            default -> {}
        }
    }

    private static <T> T pick(List<T> items, int number) {
        return items.get(Math.floorMod(number, items.size()));
    }

    private static void collect(JsonNode node, Set<String> words) {
        words.addAll(node.propertyNames());
        if (node.isString() && node.stringValue().length() < 40) {
            words.add(node.stringValue());
        }
        node.forEach(child -> collect(child, words));
    }

    private static void list(JsonNode node, List<Place> places) {
        node.propertyNames().forEach(key -> places.add(new Place(node, key, 0)));
        for (int i = 0; node.isArray() && i < node.size(); i++) {
            places.add(new Place(node, "", i));
        }
        node.forEach(child -> list(child, places));
    }

    /** A member of an object, by its key, or of an array, by its index. */
    private record Place(JsonNode parent, String key, int index) {
        JsonNode get() {
            return parent.isArray() ? parent.get(index) : parent.get(key);
        }

        void set(JsonNode value) {
            if (parent instanceof ArrayNode array) {
                array.set(index, value);
            } else {
                ((ObjectNode) parent).set(key, value);
            }
        }

        void remove() {
            if (parent instanceof ArrayNode array) {
                array.remove(index);
            } else {
                ((ObjectNode) parent).remove(key);
            }
        }

        void addBeside(String newKey, JsonNode value) {
            if (parent instanceof ArrayNode array) {
                array.insert(index, value);
            } else {
                ((ObjectNode) parent).set(newKey, value);
            }
        }
    }
}
