package dev.sinew.jme;

import com.jme3.export.InputCapsule;
import com.jme3.export.JmeExporter;
import com.jme3.export.JmeImporter;
import com.jme3.export.OutputCapsule;
import com.jme3.export.Savable;
import com.jme3.scene.Spatial;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The layers of a {@link SceneGround} in a file, with its spatials as {@linkplain SpatialPaths paths} from its scene. */
final class SavedGround implements Savable {
    private @Nullable SceneGround ground;
    private String[][] paths = {};
    private int[] bits = {};

    /** For the engine's importers. */
    SavedGround() {}

    SavedGround(SceneGround ground) {
        this.ground = ground;
    }

    /** The same ground for every character that asks. */
    SceneGround open(Spatial scene) {
        if (ground == null) {
            ground = new SceneGround(scene);
            for (int i = 0; i < bits.length; i++) {
                Spatial spatial = SpatialPaths.follow(scene, paths[i]);
                if (spatial != null) {
                    ground.layerBits.put(spatial, bits[i]);
                }
            }
        }
        return ground;
    }

    @Override
    public void write(JmeExporter exporter) throws IOException {
        SceneGround live = Objects.requireNonNull(ground);
        List<Map.Entry<Spatial, Integer>> entries =
                List.copyOf(Map.copyOf(live.layerBits).entrySet());
        OutputCapsule out = exporter.getCapsule(this);
        out.write(
                entries.stream()
                        .map(entry -> SpatialPaths.between(live.scene, entry.getKey()))
                        .toArray(String[][]::new),
                "paths",
                null);
        out.write(entries.stream().mapToInt(Map.Entry::getValue).toArray(), "bits", null);
    }

    @Override
    public void read(JmeImporter importer) throws IOException {
        InputCapsule in = importer.getCapsule(this);
        paths = in.readStringArray2D("paths", paths);
        bits = in.readIntArray("bits", bits);
    }
}
