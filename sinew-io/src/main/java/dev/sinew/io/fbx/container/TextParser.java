package dev.sinew.io.fbx.container;

import dev.sinew.InputException;
import dev.sinew.internal.SizeLimit;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;

/**
 * Reads the records of a text file: {@code Name: value, value { children }}, with arrays as {@code *3 { a: 1,2,3 }}.
 * Text has no types, so a number becomes a long or a double, and a bare letter a byte.
 */
final class TextParser {
    /** From this version on, a key's attributes are written as the bits of their floats. */
    private static final int ATTRIBUTE_BITS_VERSION = 7200;

    private final TextCursor in;
    private final MemoryBudget memory = new MemoryBudget("its records and arrays");
    private final List<Object> values = new ArrayList<>();
    private long version;

    TextParser(byte[] bytes) {
        in = new TextCursor(bytes);
        memory.spend(bytes.length);
    }

    Container parse() {
        skipTitle();
        List<Node> records = new ArrayList<>();
        while (in.peek() != TextCursor.END) {
            records.add(record(1));
        }
        if (version == 0) {
            throw new InputException(
                    "it has no FBXVersion, so it is no FBX file, or one older than 7.0. Export it again as FBX 2011 or newer.");
        }
        return new Container((int) version, Node.ABSENT.with(records), true, new byte[0]);
    }

    /** Passes a byte-order mark, and any lines above the header. */
    private void skipTitle() {
        while (in.peek() > Byte.MAX_VALUE) {
            in.at++;
        }
        while (in.peek() != TextCursor.END) {
            int start = in.at;
            if (in.atName() && in.word().equals("FBXHeaderExtension")) {
                in.at = start;
                return;
            }
            in.skipLine();
        }
    }

    private Node record(int depth) {
        if (depth > SizeLimit.RECORD_NESTING.most()) {
            throw new InputException(SizeLimit.RECORD_NESTING.refusal(depth)).at(in.place());
        }
        in.peek();
        String name = in.word();
        if (name.isEmpty() || !in.accept(':')) {
            throw unexpected("a name and a colon");
        }
        spend(MemoryBudget.RECORD_BYTES);
        if (in.accept('*')) {
            return new Node(name, List.of(array(name)), List.of());
        }
        List<Object> own = values();
        if (name.equals("FBXVersion") && !own.isEmpty() && own.get(0) instanceof Long number) {
            version = number;
            Container.checkVersion(version);
        }
        if (!in.accept('{')) {
            return new Node(name, name.equals("Content") ? content(own) : own, List.of());
        }
        List<Node> children = new ArrayList<>();
        while (!in.accept('}')) {
            children.add(record(depth + 1));
        }
        return new Node(name, own, children);
    }

    private List<Object> values() {
        values.clear();
        in.accept(',');
        do {
            int next = in.peek();
            if (next == '"') {
                String text = in.string();
                spend(text.length());
                values.add(text);
            } else if (next == '{' || next == '}' || next == TextCursor.END) {
                break;
            } else if (next <= '9' && in.number()) {
                values.add(in.isInteger ? (Object) in.integer : (Object) in.real);
            } else if (in.atName()) {
                break;
            } else {
                values.add(bareWord());
            }
            spend(MemoryBudget.VALUE_BYTES);
        } while (in.accept(','));
        return Arrays.asList(values.toArray());
    }

    private Object bareWord() {
        if (in.number()) {
            return in.real;
        }
        if (!Character.isLetter(in.peek())) {
            throw unexpected("a value");
        }
        String word = in.word();
        return word.length() == 1 ? (Object) (byte) word.charAt(0) : word;
    }

    /** An embedded file is base64, in one string or several. What cannot be decoded is left out. */
    private static List<Object> content(List<Object> parts) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        try {
            parts.forEach(part -> all.writeBytes(Base64.getMimeDecoder().decode(part.toString())));
        } catch (IllegalArgumentException e) {
            all.reset();
        }
        return List.of(all.toByteArray());
    }

    /** Longs if all are integers, else doubles. */
    private Numbers array(String name) {
        if (!in.number() || !in.isInteger || in.integer < 0) {
            throw unexpected("the length of an array");
        }
        long claimed = in.integer;
        if (claimed > in.remaining() / 2) {
            throw in.error("the file is cut short or damaged: " + name + " claims " + claimed + " numbers, and "
                    + in.remaining() + " bytes are left");
        }
        if (claimed * Long.BYTES > SizeLimit.ARRAY_BYTES.most()) {
            throw new InputException(SizeLimit.ARRAY_BYTES.refusal(claimed * Long.BYTES)).at(in.place());
        }
        spend(claimed * Long.BYTES);
        if (!in.accept('{')) {
            throw unexpected("{");
        }
        if (in.atName()) {
            in.word();
            in.accept(':');
        }
        Numbers numbers = numbers(name, (int) claimed);
        boolean bits = name.equals("KeyAttrDataFloat") && version >= ATTRIBUTE_BITS_VERSION && numbers.type == 'l';
        return bits ? new Numbers('f', numbers.count(), false, numbers.as('i').stored()) : numbers;
    }

    private Numbers numbers(String name, int claimed) {
        ByteBuffer data = Numbers.blank('l', claimed).stored();
        boolean integers = true;
        int count = 0;
        for (; !in.accept('}'); count++) {
            if (!in.number()) {
                throw unexpected("a number");
            }
            if (count == claimed) {
                throw new InputException(name + " has more than the " + claimed
                                + " numbers that it claims. If they have decimal commas, write them with points.")
                        .at(in.place());
            }
            if (integers && !in.isInteger) {
                integers = false;
                for (int at = 0; at < count * Long.BYTES; at += Long.BYTES) {
                    data.putDouble(at, (double) data.getLong(at));
                }
            }
            data.putLong(count * Long.BYTES, integers ? in.integer : Double.doubleToRawLongBits(in.real));
            in.accept(',');
        }
        if (count < claimed) {
            throw in.error("the file is damaged: " + name + " claims " + claimed + " numbers, and has " + count);
        }
        return new Numbers(integers ? 'l' : 'd', count, false, data);
    }

    private void spend(long bytes) {
        try {
            memory.spend(bytes);
        } catch (InputException e) {
            throw e.at(in.place());
        }
    }

    private InputException unexpected(String expected) {
        return in.error((in.peek() == TextCursor.END ? "the file is cut short" : "the file is damaged") + ": "
                + expected + " should be here");
    }
}
