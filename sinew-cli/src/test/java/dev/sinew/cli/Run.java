package dev.sinew.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringWriter;
import java.util.Arrays;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One command line, run in this process. */
record Run(int status, String out, String err) {
    /** Arguments may be paths and numbers too. */
    static Run sinew(Object... args) {
        StringWriter out = new StringWriter(), err = new StringWriter();
        int status = Main.run(
                new Terminal(out, err, null),
                Arrays.stream(args).map(String::valueOf).toArray(String[]::new));
        return new Run(status, out.toString(), err.toString());
    }

    Run succeeds() {
        assertThat(status).as(err).isZero();
        return this;
    }

    /** Exit status 1, with a short message that has these parts. */
    Run fails(String... parts) {
        return endsWith(1, parts);
    }

    /** Exit status 2, with a short message that has these parts. */
    Run isWrongUsage(String... parts) {
        return endsWith(2, parts);
    }

    JsonNode json() {
        return new JsonMapper().readTree(succeeds().out);
    }

    private Run endsWith(int expected, String... parts) {
        assertThat(status).as(err).isEqualTo(expected);
        assertThat(err).contains(parts).doesNotContain("\tat ", "Exception", "internal error");
        assertThat(err.lines().filter(line -> !line.contains("warning: "))).hasSizeBetween(1, 2);
        return this;
    }
}
