package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.tracking.Recording;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class RecordingsTest {
    private static final String HEADER = "time,device,x,y,z,qx,qy,qz,qw\n";

    @Test
    void readsTheSameTableHoweverASpreadsheetSavesIt() {
        for (String text : new String[] {
            HEADER + "10,head,0,1.5,0,0,0,0,1\n10.125,head,1,1.5,0,0,0,0,1",
            "Take 3;;\n\nTIME;Device;X;Y;Z;QX;QY;QZ;QW\n0,125;head;1;1,5;0;0;0;0;1\n;;;\n0;Head;0;1,5;0;0;0;0;1",
            "device\ttime (ms)\tqw\tqx\tqy\tqz\tpos_x\tpos_y\tpos_z\n\"head\"\t0\t1\t0\t0\t0\t0\t1.5\t0\nhead\t125\t1\t0\t0\t0\t1\t1.5\t0",
            HEADER + "0,head,0,\"1,5\",0,0,0,0,1\n\"0,125\",head,1,\"1,5\",0,0,0,0,1"
        }) {
            Recording recording = Recordings.parse(text, "take.csv");
            assertThat(recording.devices()).containsExactly("head");
            assertThat(recording.reading("head", 0.0625).orElseThrow().position())
                    .isEqualTo(new Vector3f(0.5f, 1.5f, 0));
        }
    }

    @Test
    void anEmptyRowOrALongSilenceIsADropOut() {
        StringBuilder text = new StringBuilder(HEADER + "0.15,a,,,,,,,\n");
        for (double time : new double[] {0, 0.1, 0.2, 0.3, 2}) {
            text.append(time).append(",a,0,1,0,0,0,0,1\n");
        }
        Recording recording = Recordings.parse(text.toString(), "take.csv");
        assertThat(recording.reading("a", 0.17)).isEmpty();
        assertThat(recording.reading("a", 0.25)).isPresent();
        assertThat(recording.reading("a", 1)).isEmpty();
    }

    @Test
    void aCommentIsTheHeaderOnlyWhereThereIsNoOther() {
        String rows = "0,head,0,1.5,0,0,1,0,0\n%s\n0.125,head,1,1.5,0,0,1,0,0";
        for (String text : new String[] {
            "# columns: time, device, x, y, z, qx, qy, qz, qw\n" + HEADER + rows.formatted(""),
            HEADER + rows.formatted("#time,device,x,y,z,qw,qx,qy,qz"),
            "#time,device,x,y,z,qw,qx,qy,qz\n" + HEADER + rows.formatted("// lost: x, y, z, qx, qy, qz"),
            "# " + HEADER + rows.formatted("")
        }) {
            assertThat(Recordings.parse(text, "take.csv")
                            .reading("head", 0.125)
                            .orElseThrow()
                            .rotation()
                            .y())
                    .isEqualTo(1);
        }
    }

    @Test
    void theUnitOfTimeIsReadOrRefused() {
        String rest = ",device,x,y,z,qx,qy,qz,qw\n0,a,0,1,0,0,0,0,1\n500000,a,0,1,0,0,0,0,1";
        for (String time : new String[] {"time (\u03BCs)", "time_\u00B5s", "Time [microseconds]"}) {
            assertThat(Recordings.parse(time + rest, "take.csv").duration()).isEqualTo(0.5f);
        }
        for (String time : new String[] {"time (frames)", "time (min)"}) {
            assertThatThrownBy(() -> Recordings.parse(time + rest, "take.csv"))
                    .hasMessageContainingAll("line 1", time, "unit");
        }
    }

    @Test
    void aClockThatRestartsIsRefusedUnlessNothingWouldBeLost() {
        String take = HEADER + "0,a,0,1,0,0,0,0,1\n0.5,a,0,2,0,0,0,0,1\n";
        assertThat(Recordings.parse(take + take, "take.csv").duration()).isEqualTo(0.5f);
        assertThatThrownBy(() -> Recordings.parse(take + take.replace("a,0,", "a,3,"), "take.csv"))
                .hasMessageContainingAll("line 5", "two takes");
    }

    @Test
    void aTakeThatIsTooLongIsRefusedBeforeItsRowsAreRead() {
        assertThatThrownBy(() -> Recordings.parse(HEADER + "0,a,0,1,0,0,0,0,1\nbad\n2e4,a,0,1,0,0,0,0,1\n", "take.csv"))
                .hasMessageContaining("20,000 seconds");
    }

    @Test
    void aQuotedCellMayHoldLineBreaks() {
        String table = """
                "time
                (ms)",device,x,y,z,qx,qy,qz,qw,note
                0,"left
                hand",0,1,0,0,0,0,1,"said ""go"",

                # and went"
                500,left hand,1,1,0,0,0,0,1,
                """;
        for (String text : new String[] {table, table.replace("\n", "\r\n"), table.replace(',', ';')}) {
            Recording recording = Recordings.parse(text, "take.csv");
            assertThat(recording.devices()).containsExactly("left hand");
            assertThat(recording.duration()).isEqualTo(0.5f);
        }
        assertThatThrownBy(() -> Recordings.parse(table + "600,a,x", "take.csv"))
                .hasMessageStartingWith("take.csv: line 8: x is");
    }

    @Test
    void aStrayQuoteSwallowsNeitherTheHeaderNorAReading() {
        Recording recording = Recordings.parse("""
                "Take 3
                time,device,x,y,z,qx,qy,qz,qw,note
                0,a,0,1,0,0,0,0,1,a step of 5"
                # he said, "go
                0,b,0,1,0,0,0,0,1,"lost
                0,c,0,1,0,0,0,0,1,a step of 6"
                0, "d" ,0,1,0,0,0,0,"1
                """, "take.csv");
        assertThat(recording.devices()).containsExactly("a", "b", "c", "d");
    }

    @Test
    void joinedFilesMayDifferInTheirUnitOfTime() {
        String first = HEADER + "0,a,0,1,0,0,0,0,1\n", second = HEADER.replace("time", "time (ms)");
        assertThat(Recordings.parse(first + second + "20000,a,0,1,0,0,0,0,1\n", "take.csv")
                        .duration())
                .isEqualTo(20);
        assertThatThrownBy(() -> Recordings.parse(first + second + "bad\n2e7,a,0,1,0,0,0,0,1\n", "take.csv"))
                .hasMessageContaining("20,000 seconds");
    }

    @Test
    void errorsNameTheLineAndTheText() {
        assertThatThrownBy(() -> Recordings.parse(HEADER + "\n0,head,0,1.5m,0,0,0,0,1", "take.csv"))
                .hasMessageStartingWith("take.csv: line 3: y is \"1.5m\"");
        assertThatThrownBy(() -> Recordings.parse(HEADER + "0,head,0,1,5,0,0,0,0,1", "take.csv"))
                .hasMessageContaining("has 10 cells");
        assertThatThrownBy(() -> Recordings.parse(HEADER + "#VALUE!,head,0,1.5,0,0,0,0,1", "take.csv"))
                .hasMessageStartingWith("take.csv: line 2: time is \"#VALUE!\"");
        assertThatThrownBy(() -> Recordings.parse("time,device,x,y,z,qx,qy,qz", "take.csv"))
                .hasMessageContaining("lacks qw");
    }
}
