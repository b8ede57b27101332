package dev.sinew.io.gltf;

import dev.sinew.InputException;
import dev.sinew.io.format.Chunks;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** A file's outer layer: plain JSON, or GLB's chunks. Chunks of unknown kinds are carried along. */
final class Container {
    private static final int MAGIC = 0x46546C67;
    private static final int JSON_CHUNK = 0x4E4F534A;
    private static final int BINARY_CHUNK = 0x004E4942;
    private static final int HEADER = 12;
    private static final int CHUNK_HEADER = 8;
    private static final JsonMapper JSON = new JsonMapper(JsonFactory.builder()
            // Unlike Float.toString, it gives the same digits on every JDK.
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build());

    final ObjectNode json;
    final byte @Nullable [] binary;
    /** Whole chunks, with their headers. */
    final byte[] otherChunks;

    Container(ObjectNode json, byte @Nullable [] binary, byte[] otherChunks) {
        this.json = json;
        this.binary = binary;
        this.otherChunks = otherChunks;
    }

    /** The content tells the two forms apart, since files are often misnamed. */
    static Container parse(byte[] bytes) {
        ByteBuffer in = littleEndian(bytes);
        if (bytes.length < Integer.BYTES || in.getInt(0) != MAGIC) {
            return new Container(parseJson(bytes, 0, bytes.length), null, new byte[0]);
        }
        int end = checkedLength(in);
        int jsonEnd = chunkEnd(in, HEADER, end);
        if (in.getInt(HEADER + Integer.BYTES) != JSON_CHUNK) {
            throw new InputException("byte " + HEADER + ": the first chunk of a GLB file must be JSON");
        }
        // Some exporters pad the JSON chunk with zeros instead of spaces.
        int textEnd = jsonEnd;
        while (textEnd > HEADER + CHUNK_HEADER && bytes[textEnd - 1] == 0) {
            textEnd--;
        }
        ObjectNode json = parseJson(bytes, HEADER + CHUNK_HEADER, textEnd);
        byte[] binary = null;
        ByteArrayOutputStream others = new ByteArrayOutputStream();
        for (int at = jsonEnd; end - at >= CHUNK_HEADER; ) {
            int next = chunkEnd(in, at, end);
            int kind = in.getInt(at + Integer.BYTES);
            if (binary == null && kind == BINARY_CHUNK) {
                binary = Arrays.copyOfRange(bytes, at + CHUNK_HEADER, next);
            } else if (kind != 0 && kind != BINARY_CHUNK && kind != JSON_CHUNK) {
                byte[] chunk = Arrays.copyOf(Arrays.copyOfRange(bytes, at, next), padded(next - at));
                littleEndian(chunk).putInt(chunk.length - CHUNK_HEADER);
                others.writeBytes(chunk);
            }
            at = next;
        }
        return new Container(json, binary, others.toByteArray());
    }

    byte[] toText() {
        return JSON.writerWithDefaultPrettyPrinter().writeValueAsBytes(json);
    }

    /** With {@code data} as the binary chunk, unless it is empty. */
    Chunks toGlb(Chunks data) {
        Chunks body = new Chunks();
        addChunk(body, JSON_CHUNK, new Chunks().add(JSON.writeValueAsBytes(json)), (byte) ' ');
        if (data.size() > 0) {
            addChunk(body, BINARY_CHUNK, data, (byte) 0);
        }
        body.add(otherChunks);
        byte[] header = new byte[HEADER];
        littleEndian(header).putInt(MAGIC).putInt(2).putInt(HEADER + body.size());
        return new Chunks().add(header).add(body);
    }

    static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Rounded up to a multiple of 4. */
    static int padded(int length) {
        return (length + 3) & ~3;
    }

    private static void addChunk(Chunks out, int kind, Chunks data, byte filler) {
        byte[] padding = new byte[padded(data.size()) - data.size()];
        Arrays.fill(padding, filler);
        byte[] header = new byte[CHUNK_HEADER];
        littleEndian(header).putInt(padded(data.size())).putInt(kind);
        out.add(header).add(data).add(padding);
    }

    private static int checkedLength(ByteBuffer in) {
        if (in.limit() < HEADER) {
            throw truncated(in.limit(), "inside the GLB header");
        }
        if (in.getInt(4) != 2) {
            throw new InputException("byte 4: this is GLB version " + in.getInt(4) + "; export it as glTF 2.0");
        }
        long length = Integer.toUnsignedLong(in.getInt(8));
        if (length > in.limit()) {
            throw truncated(in.limit(), "but its header promises " + length + " bytes");
        }
        return (int) length;
    }

    private static int chunkEnd(ByteBuffer in, int at, int end) {
        long next = at + CHUNK_HEADER + (end - at < CHUNK_HEADER ? 0 : Integer.toUnsignedLong(in.getInt(at)));
        if (next > end) {
            throw truncated(end, "inside the chunk that starts at byte " + at);
        }
        return (int) next;
    }

    private static InputException truncated(int end, String where) {
        return new InputException(
                "byte " + end + ": the file is truncated: it ends here, " + where + ". Copy or export it again.");
    }

    private static ObjectNode parseJson(byte[] bytes, int from, int to) {
        try {
            if (JSON.readTree(bytes, from, to - from) instanceof ObjectNode object) {
                return object;
            }
            throw new InputException("line 1: not glTF: it starts with neither \"glTF\" nor a JSON object");
        } catch (JacksonException e) {
            TokenStreamLocation at = e.getLocation();
            String place = at == null || at.getLineNr() < 1
                    ? ""
                    : "line " + at.getLineNr() + ", column " + at.getColumnNr() + ": ";
            String detail = String.valueOf(e.getOriginalMessage());
            String cause = e instanceof UnexpectedEndOfInputException || detail.contains("end-of-input")
                    ? "the file is truncated: its JSON ends too soon. Copy or export it again."
                    : "not valid glTF JSON: "
                            + detail.replaceAll(
                                    "(?s) \\((for|start marker) .*|, from `[^`]*`|: enable `.*"
                                            + "| \\(not recognized .*|\n.*",
                                    "");
            throw new InputException(place + cause, e);
        }
    }
}
