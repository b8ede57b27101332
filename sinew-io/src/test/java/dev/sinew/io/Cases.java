package dev.sinew.io;

import java.net.URISyntaxException;
import java.nio.file.Path;

/** Small files of the project's own, each of which stands for a kind that users have. */
final class Cases {
    private Cases() {}

    static Model model(String name) {
        try {
            return Models.read(Path.of(Cases.class.getResource("cases/" + name).toURI()));
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}
