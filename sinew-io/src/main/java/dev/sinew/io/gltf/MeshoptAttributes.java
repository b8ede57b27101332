package dev.sinew.io.gltf;

import dev.sinew.InputException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Meshopt's attribute stream. Elements come in blocks. Within a block each byte of the element has a plane, which
 * holds that byte's changes from one element to the next, bit-packed in groups of 16.
 */
final class MeshoptAttributes {
    private static final int GROUP = 16;
    private static final int[] VERSION_0_BITS = {0, 2, 4, 8};
    private static final int[][] VERSION_1_BITS = {{0, 1, 2, 4}, {1, 2, 4, 8}};
    private static final int ALL_ZERO = 2;
    private static final int LITERAL = 3;

    private MeshoptAttributes() {}

    static void decode(ByteBuffer in, int count, int stride, byte[] out) {
        int version = Meshopt.version(in, 0xA);
        // The tail holds the element before the first and, in version 1, how each four bytes are differenced.
        byte[] controls = new byte[version * stride / 4];
        byte[] tail = new byte[stride + controls.length];
        ByteBuffer whole = in.duplicate();
        Meshopt.holdBack(in, Math.max(tail.length, version == 0 ? 32 : 24));
        whole.get(whole.limit() - tail.length, tail);

        int blockSize = Math.min(8192 / stride & -GROUP, 256);
        byte[] plane = new byte[blockSize];
        for (int first = 0; first < count; first += blockSize) {
            int size = Math.min(blockSize, count - first);
            in.get(controls);
            for (int part = 0; part < stride; part++) {
                int control = version == 0 ? 0 : twoBits(controls, part);
                if (control == ALL_ZERO) {
                    Arrays.fill(plane, (byte) 0);
                } else if (control == LITERAL) {
                    in.get(plane, 0, size);
                } else {
                    readPlane(in, size, version == 0 ? VERSION_0_BITS : VERSION_1_BITS[control], plane);
                }
                for (int i = 0; i < size; i++) {
                    out[(first + i) * stride + part] = plane[i];
                }
            }
        }
        Meshopt.requireEnd(in);
        for (int word = 0; word < stride / 4; word++) {
            int mode = version == 0 ? 0 : Byte.toUnsignedInt(tail[stride + word]);
            int value = Container.littleEndian(tail).getInt(4 * word);
            ByteBuffer words = Container.littleEndian(out);
            for (int at = 4 * word; at < out.length; at += stride) {
                value = applyChange(value, words.getInt(at), mode);
                words.putInt(at, value);
            }
        }
    }

    private static int applyChange(int previous, int change, int mode) {
        return switch (mode & 3) {
            case 0 -> addInLanes(previous, change, Byte.SIZE);
            case 1 -> addInLanes(previous, change, Short.SIZE);
            case 2 -> previous ^ Integer.rotateRight(change, mode >> 4);
            default -> throw new InputException("the compressed data has the unknown channel mode " + mode);
        };
    }

    private static int addInLanes(int previous, int change, int bits) {
        int mask = (1 << bits) - 1, sum = 0;
        for (int shift = 0; shift < Integer.SIZE; shift += bits) {
            sum |= (((previous >>> shift) + Meshopt.signed((change >>> shift) & mask)) & mask) << shift;
        }
        return sum;
    }

    private static void readPlane(ByteBuffer in, int size, int[] widths, byte[] plane) {
        int groups = (size + GROUP - 1) / GROUP;
        byte[] header = new byte[(groups + 3) / 4];
        byte[] packed = new byte[GROUP];
        in.get(header);
        for (int group = 0; group < groups; group++) {
            int bits = widths[twoBits(header, group)];
            int allOnes = (1 << bits) - 1;
            in.get(packed, 0, GROUP * bits / Byte.SIZE);
            for (int i = 0; i < GROUP; i++) {
                int shift = bits == 1 ? i % 8 : 8 - bits - i * bits % 8;
                int value = (packed[i * bits / 8] >> shift) & allOnes;
                // A value that does not fit is marked by all ones, and follows as a whole byte.
                plane[group * GROUP + i] = value == allOnes && bits % 8 != 0 ? in.get() : (byte) value;
            }
        }
    }

    private static int twoBits(byte[] packed, int index) {
        return (packed[index / 4] >> (index % 4 * 2)) & 3;
    }
}
