package dev.sinew.cli;

import static dev.sinew.cli.Run.sinew;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringWriter;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class MainTest {
    @Test
    void helpAndVersionGoToStandardOutput() {
        assertThat(sinew("--help").succeeds().out()).contains("inspect", "bake", "schema");
        assertThat(sinew("bake", "--help").succeeds().out()).contains("--rig", "--fps", "Plays a clip");
        assertThat(sinew("--version").succeeds().out()).matches("sinew \\d+\\.\\d+\\.\\d+\\S*\\R");
    }

    @Test
    void schemaDescribesRigFiles() {
        assertThat(sinew("schema").json().at("/required").toString()).isEqualTo("[\"components\"]");
    }

    @Test
    @Timeout(8)
    void longWorkShowsABarThatIsErasedAfterwards() {
        StringWriter err = new StringWriter();
        new Terminal(new StringWriter(), err, Duration.ZERO).progress("Baking", progress -> {
            progress.accept(0.4);
            while (!err.toString().contains("40%") && !Thread.currentThread().isInterrupted()) {
                LockSupport.parkNanos(10_000_000);
            }
            return "done";
        });
        assertThat(err.toString()).contains("Baking", "40%").endsWith("  \r").doesNotContain("\n");
    }

    @Test
    void shortWorkShowsNoBar() {
        StringWriter err = new StringWriter();
        Terminal terminal = new Terminal(new StringWriter(), err, Duration.ofHours(1));
        assertThat(Main.run(terminal, "inspect", "mannequin")).isZero();
        assertThat(err.toString()).isEmpty();
    }
}
