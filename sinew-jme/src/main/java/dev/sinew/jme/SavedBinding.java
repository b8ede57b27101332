package dev.sinew.jme;

import com.jme3.export.InputCapsule;
import com.jme3.export.JmeExporter;
import com.jme3.export.JmeImporter;
import com.jme3.export.OutputCapsule;
import com.jme3.export.Savable;
import com.jme3.math.Vector3f;
import com.jme3.scene.Spatial;
import dev.sinew.rig.Rig;
import dev.sinew.rig.TargetFeed;
import dev.sinew.skeleton.Skeleton;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A {@link Binding} or a {@link Prop} in a file, with its spatials as {@linkplain SpatialPaths paths} from the model. */
final class SavedBinding implements Savable {
    String name = "";

    @Nullable
    Vector3f point;

    String[] spatial = {};
    String[] carrier = {};
    /** The joint that carries it, if one does. */
    int joint = Skeleton.NONE;

    boolean oriented;

    /** Empty if its spatial was not saved. */
    Optional<Binding> open(Rig rig, Spatial model) {
        if (point != null) {
            return Optional.of(new Binding.ToPoint(new TargetFeed(rig, name), point, true));
        }
        Spatial followed = SpatialPaths.follow(model, spatial), carrying = SpatialPaths.follow(model, carrier);
        if (followed == null) {
            return Optional.empty();
        }
        if (joint == Skeleton.NONE) {
            return Optional.of(new Binding.ToSpatial(new TargetFeed(rig, name), followed, oriented));
        }
        return carrying == null
                ? Optional.empty()
                : Optional.of(new Binding.ToCarried(rig, name, followed, carrying, joint, oriented));
    }

    /** Empty if the program has taken its spatial off the model since that was loaded. */
    Optional<Prop> openProp(Rig rig, Spatial model) {
        return Optional.ofNullable(SpatialPaths.follow(model, spatial)).map(found -> new Prop(rig, name, found));
    }

    @Override
    public void write(JmeExporter exporter) throws IOException {
        OutputCapsule out = exporter.getCapsule(this);
        out.write(name, "name", "");
        out.write(point, "point", null);
        out.write(spatial, "spatial", null);
        out.write(carrier, "carrier", null);
        out.write(joint, "joint", Skeleton.NONE);
        out.write(oriented, "oriented", false);
    }

    @Override
    public void read(JmeImporter importer) throws IOException {
        InputCapsule in = importer.getCapsule(this);
        name = in.readString("name", "");
        point = (Vector3f) in.readSavable("point", null);
        spatial = in.readStringArray("spatial", spatial);
        carrier = in.readStringArray("carrier", carrier);
        joint = in.readInt("joint", Skeleton.NONE);
        oriented = in.readBoolean("oriented", false);
    }
}
