package dev.sinew.io.gltf;

import dev.sinew.InputException;
import java.nio.ByteBuffer;

/** Meshopt's two index streams: triangles that reuse recent edges and vertices, and plain differences. */
final class MeshoptIndices {
    private static final int RECENT = 16;
    private static final int NEW = 0;
    private static final int EXPLICIT = 15;

    private final ByteBuffer in;
    private final ByteBuffer out;
    private final int stride;
    private final int[] edgeStarts = new int[RECENT];
    private final int[] edgeEnds = new int[RECENT];
    private final int[] vertices = new int[RECENT];
    private int edgeCount;
    private int vertexCount;
    private int nextNew;
    private int lastExplicit;

    MeshoptIndices(ByteBuffer in, ByteBuffer out, int stride) {
        this.in = in;
        this.out = out;
        this.stride = stride;
    }

    void sequence(int count) {
        Meshopt.version(in, 0xD);
        Meshopt.holdBack(in, 4);
        int[] baselines = new int[2];
        for (int i = 0; i < count; i++) {
            int code = varint();
            baselines[code & 1] += Meshopt.signed(code >>> 1);
            put(baselines[code & 1]);
        }
        Meshopt.requireEnd(in);
    }

    void triangles(int count) {
        if (count % 3 != 0) {
            throw new InputException(count + " indices make no whole number of triangles");
        }
        int version = Meshopt.version(in, 0xE);
        ByteBuffer whole = in.duplicate();
        Meshopt.holdBack(in, RECENT);
        byte[] codes = new byte[count / 3];
        in.get(codes);
        for (byte code : codes) {
            int high = (code >> 4) & 15, low = code & 15;
            if (high < 15) {
                fromEdge(high, low, version);
            } else if (low < 14) {
                fromVertices(NEW, Byte.toUnsignedInt(whole.get(in.limit() + low)));
            } else {
                int others = Byte.toUnsignedInt(in.get());
                nextNew = others == 0 ? 0 : nextNew;
                fromVertices(low == 14 ? NEW : EXPLICIT, others);
            }
        }
        Meshopt.requireEnd(in);
    }

    private void fromEdge(int age, int code, int version) {
        int edge = (edgeCount - 1 - age) & 15;
        int a = edgeStarts[edge], b = edgeEnds[edge], c;
        if (version > 0 && (code == 13 || code == 14)) {
            lastExplicit += code == 13 ? -1 : 1;
            c = lastExplicit;
            remember(c, NEW);
        } else {
            c = vertex(code, code);
            remember(c, code);
        }
        emit(a, b, c);
    }

    private void fromVertices(int codeA, int others) {
        int codeB = others >> 4, codeC = others & 15;
        int a = vertex(codeA, 0);
        int b = vertex(codeB, codeB - 1);
        int c = vertex(codeC, codeC - 1);
        remember(a, codeA);
        remember(b, codeB);
        remember(c, codeC);
        rememberEdge(b, a);
        emit(a, b, c);
    }

    private int vertex(int code, int age) {
        if (code == EXPLICIT) {
            lastExplicit += Meshopt.signed(varint());
            return lastExplicit;
        }
        return code == NEW ? nextNew++ : vertices[(vertexCount - 1 - age) & 15];
    }

    private void remember(int vertex, int code) {
        if (code == NEW || code == EXPLICIT) {
            vertices[vertexCount++ & 15] = vertex;
        }
    }

    private void rememberEdge(int start, int end) {
        edgeStarts[edgeCount & 15] = start;
        edgeEnds[edgeCount++ & 15] = end;
    }

    private void emit(int a, int b, int c) {
        rememberEdge(c, b);
        rememberEdge(a, c);
        put(a);
        put(b);
        put(c);
    }

    private void put(int index) {
        if (stride == Short.BYTES) {
            out.putShort((short) index);
        } else {
            out.putInt(index);
        }
    }

    private int varint() {
        int value = 0;
        for (int shift = 0; shift < Integer.SIZE; shift += 7) {
            byte part = in.get();
            value |= (part & 127) << shift;
            if (part >= 0) {
                break;
            }
        }
        return value;
    }
}
