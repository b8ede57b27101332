package dev.sinew.rig;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.rig.wire.DefinitionHash;
import dev.sinew.rig.wire.SnapshotReader;
import dev.sinew.rig.wire.SnapshotWriter;
import dev.sinew.rig.wire.WireReader;
import dev.sinew.rig.wire.WireWriter;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.zip.CRC32;

/**
 * Saves all that a running rig holds, to bring another of the same definition into step: the clock, targets,
 * parameters, settings, fades and smoothing. Placement and ground are the program's. A snapshot opens in every later
 * release; docs/multiplayer.md gives the format.
 */
public final class Snapshots {
    /** "SNWS". */
    private static final int MAGIC = 0x534e5753;

    private static final int VERSION = 1;

    private Snapshots() {}

    /**
     * A hash of the joints' names and parents, the limits, the names of targets and parameters, and each component's
     * type, name and given bones. It does not change as the program moves targets or changes other settings.
     */
    @Internal
    public static long definitionHash(Rig rig) {
        return DefinitionHash.of(rig);
    }

    /** The rig as it is now, between two solves. */
    public static byte[] save(Rig rig) {
        WireWriter out = new WireWriter();
        out.integer(MAGIC);
        out.count(VERSION);
        out.wide(definitionHash(rig));
        new SnapshotWriter(rig, out).write();
        byte[] content = out.bytes();
        out.integer(checksum(content, content.length));
        return out.bytes();
    }

    /**
     * Puts the rig in the saved state. Its targets and parameters stay the same objects, with the saved values.
     *
     * @return a line for each thing that another release saved and this one had to do without; none if it is exact
     * @throws InputException if the bytes are no sound snapshot of this definition; the rig is then as it was
     */
    public static List<String> restore(Rig rig, byte[] snapshot) {
        try {
            int end = snapshot.length - Integer.BYTES;
            WireReader in = new WireReader(ByteBuffer.wrap(snapshot, 0, Math.max(0, end)));
            if (end < Integer.BYTES || in.integer() != MAGIC) {
                throw new InputException("these bytes are not a snapshot");
            }
            if (ByteBuffer.wrap(snapshot).getInt(end) != checksum(snapshot, end)) {
                throw new InputException("it is damaged or cut short: its checksum is wrong");
            }
            int version = in.count();
            if (version != VERSION) {
                throw new InputException("this Sinew reads version " + VERSION + ", not " + version
                        + (version > VERSION ? ". Use a newer Sinew." : ""));
            }
            if (in.wide() != definitionHash(rig)) {
                throw new InputException("it is of another definition. Both rigs need the same skeleton, limits,"
                        + " components and bones, and the same names of targets and parameters.");
            }
            return new SnapshotReader(rig, in).restore();
        } catch (InputException e) {
            throw e.at("snapshot");
        }
    }

    private static int checksum(byte[] bytes, int length) {
        CRC32 crc = new CRC32();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }
}
