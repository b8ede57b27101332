package dev.sinew.io.stored;

import static java.nio.file.StandardOpenOption.CREATE_NEW;

import dev.sinew.multiplayer.RigSync;
import dev.sinew.rig.Rig;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.joml.Quaternionfc;
import org.joml.Vector3fc;

/** Writes the stored files that are missing. Run it on the release's jars, never on today's classes. */
final class StoredFilesWriter {
    /** The frames that are kept, counted from the save: close together at first, while lost smoothing would show. */
    private static final Set<Integer> KEPT = Set.of(0, 2, 6, 14, 29);

    private static final String FINGERS = ".*(Thumb|Index|Middle|Ring|Little).*";

    private StoredFilesWriter() {}

    public static void main(String[] args) throws IOException {
        for (Take take : Take.values()) {
            if (Files.notExists(take.stateFile())) {
                write(take);
            }
        }
        if (Files.notExists(StoredMessage.FILE)) {
            writeMessages();
        }
    }

    /** The frames are those of the scene that was saved and played on, so they owe nothing to restoring. */
    private static void write(Take take) throws IOException {
        Scene scene = take.scene();
        for (int frame = 0; frame < take.resumesAt; frame++) {
            scene.cue(frame);
            scene.play(frame);
        }
        Files.write(take.stateFile(), scene.save(), CREATE_NEW);
        List<String> rows = new ArrayList<>(List.of("frame,joint,x,y,z,qx,qy,qz,qw"));
        for (int since = 0; since < 30; since++) {
            int frame = take.resumesAt + since;
            scene.play(frame).forEach((joint, transform) -> {
                if (KEPT.contains(frame - take.resumesAt) && joint.matches(FINGERS) == (take == Take.HANDS)) {
                    rows.add(row(frame, joint, transform.position(), transform.rotation()));
                }
            });
        }
        Files.write(take.framesFile(), rows, CREATE_NEW);
    }

    private static String row(int frame, String joint, Vector3fc p, Quaternionfc q) {
        return String.format(
                Locale.ROOT,
                "%d,%s,%.4f,%.4f,%.4f,%.4f,%.4f,%.4f,%.4f",
                frame,
                joint,
                p.x(),
                p.y(),
                p.z(),
                q.x(),
                q.y(),
                q.z(),
                q.w());
    }

    private static void writeMessages() throws IOException {
        Rig rig = Stored.rig("messages");
        RigSync sync = new RigSync(rig, 0);
        List<String> rows = new ArrayList<>(List.of("message,bytes"));
        for (StoredMessage message : StoredMessage.all()) {
            rows.add(message.name() + ","
                    + HexFormat.of().formatHex(message.make().apply(sync, rig)));
        }
        Files.write(StoredMessage.FILE, rows, CREATE_NEW);
    }
}
