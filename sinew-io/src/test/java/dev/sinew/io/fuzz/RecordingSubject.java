package dev.sinew.io.fuzz;

import dev.sinew.io.Recordings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Reads a recording of trackers from a scratch folder. */
record RecordingSubject(Path folder) implements Subject {
    private static final String PLAIN = """
            time,device,x,y,z,qx,qy,qz,qw
            0,head,0,1.6,0,0,0,0,1
            0,"left, hand",0.3,1.2,2e-1,0,0.6,0,0.8
            # lost
            0.5,head,,,,,,,
            1,Head,0.1,1.6,0,0,0,0,1
            """;
    private static final String SPREADSHEET = """
            Séance 1
            Tracker;Time (ms);pos_x [m];pos_y [m];pos_z [m];rot_x;rot_y;rot_z;rot_w;note
            head;0;0;1,6;0;0;0;0;1;"a ""b"" c"

            head;12,5;NaN;#N/A;-;null;;;
            """;

    @Override
    public List<byte[]> seeds() {
        return List.of(
                PLAIN.getBytes(StandardCharsets.UTF_8),
                SPREADSHEET.getBytes(StandardCharsets.ISO_8859_1),
                SPREADSHEET.replace(';', '\t').replace("\n", "\r\n").getBytes(StandardCharsets.UTF_16));
    }

    @Override
    public void use(byte[] input) {
        try {
            Recordings.read(Files.write(folder.resolve("fuzz.csv"), input));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
