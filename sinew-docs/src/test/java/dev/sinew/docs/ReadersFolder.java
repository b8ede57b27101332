package dev.sinew.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.cli.RealCommand;
import dev.sinew.io.Mannequin;
import dev.sinew.io.Model;
import dev.sinew.io.Models;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The current folder, with the files that the manual supposes its reader to have. */
final class ReadersFolder {
    private ReadersFolder() {}

    static void fill() throws IOException {
        assertThat(Path.of("").toAbsolutePath())
                .as("the current folder, which pom.xml sets")
                .endsWith(Path.of("target/reader"));
        Model mannequin = Mannequin.model(), walking = mannequin.withOnlyClip(mannequin.clipIndex("walk"));
        Models.write(walking, Path.of("knight.glb"));
        for (String motion : List.of("walk.bvh", "run.bvh", "takes/walk.bvh")) {
            Models.write(walking, Path.of(motion));
        }
        RealCommand.run(List.of("rig", "knight.glb", "-o", "knight.rig.json"));
        Files.writeString(Path.of("take.csv"), """
                time,device,x,y,z,qx,qy,qz,qw
                0,a,0,1.64,0.1,0,1,0,0
                0,b,0.79,1.42,0,0,0,0,1
                0,c,-0.79,1.42,0,0,0,0,1
                1,a,0,1.64,0.1,0,1,0,0
                1,b,0.3,1.95,0,0,0,0,1
                1,c,-0.3,0.9,0,0,0,0,1
                """);
    }
}
