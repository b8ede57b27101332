package dev.sinew.editor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.testing.NodeJudges;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Biome's run, for the whole project, is with the judges' in sinew-io. */
class PageLintTest {
    @Test
    void thePageTypeChecks() {
        assertThat(NodeJudges.node(List.of("node_modules/.bin/tsc", "-p", "sinew-editor")))
                .isEmpty();
    }
}
