package dev.sinew.jme;

import com.jme3.anim.util.HasLocalTransform;
import com.jme3.export.InputCapsule;
import com.jme3.export.JmeExporter;
import com.jme3.export.JmeImporter;
import com.jme3.export.OutputCapsule;
import com.jme3.export.Savable;
import com.jme3.scene.Spatial;
import dev.sinew.InputException;
import dev.sinew.rig.Rig;
import dev.sinew.rig.StoredRig;
import dev.sinew.skeleton.Skeleton;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** A {@link RiggedModel} in a file. Its class name and keys are stored in users' files, so they stay. */
final class SavedModel implements Savable {
    private static final Savable[] NONE = {};

    private Supplier<RiggedModel> rigged;

    /** For the engine's importers. */
    SavedModel() {
        rigged = () -> {
            throw new IllegalStateException("not read yet");
        };
    }

    SavedModel(RiggedModel live) {
        rigged = () -> live;
    }

    /** Call it once, when the whole file has been read. */
    RiggedModel open() {
        return rigged.get();
    }

    @Override
    public void write(JmeExporter exporter) throws IOException {
        RiggedModel live = rigged.get();
        OutputCapsule out = exporter.getCapsule(this);
        try {
            out.write(StoredRig.save(live.rig), "rig", null);
        } catch (InputException e) {
            throw new IOException(ModelTree.describe(live.model) + ": " + e.getMessage(), e);
        }
        out.write(live.host, "host", null);
        out.write(live.model, "model", null);
        out.write(live.frame, "frame", null);
        out.write(live.frameJoint, "frameJoint", Skeleton.NONE);
        out.write(live.presentParts().toArray(NONE), "parts", null);
        SavedSkeleton.write(live.rig.skeleton(), out);
        out.write(live.link.found, "found", null);
        out.write(live.link.written, "written", null);
        out.write(
                live.bindings.stream().map(binding -> save(binding, live.model)).toArray(Savable[]::new),
                "bindings",
                null);
        if (live.rig.ground() instanceof SceneGround ground) {
            out.write(ground.saved, "ground", null);
            out.write(SpatialPaths.between(live.model, ground.scene), "groundScene", null);
        }
    }

    @Override
    public void read(JmeImporter importer) throws IOException {
        InputCapsule in = importer.getCapsule(this);
        byte[] stored = in.readByteArray("rig", new byte[0]);
        Spatial host = spatial(in, "host"), model = spatial(in, "model"), frame = spatial(in, "frame");
        int frameJoint = in.readInt("frameJoint", Skeleton.NONE);
        List<HasLocalTransform> parts = Arrays.stream(in.readSavableArray("parts", NONE))
                .map(HasLocalTransform.class::cast)
                .toList();
        Skeleton skeleton = SavedSkeleton.read(in);
        float[] found = in.readFloatArray("found", null), written = in.readFloatArray("written", null);
        Savable[] bindings = in.readSavableArray("bindings", NONE);
        SavedGround ground = (SavedGround) in.readSavable("ground", null);
        String[] groundScene = in.readStringArray("groundScene", null);
        rigged = () -> {
            ModelTree tree = new ModelTree(model, parts, skeleton, host, frame, frameJoint);
            Rig rig = tree.newRig((sampled, clips) -> StoredRig.open(stored, sampled, clips));
            Spatial scene = SpatialPaths.follow(model, groundScene);
            if (ground != null && scene != null) {
                rig.ground(ground.open(scene));
            }
            PoseLink link = new PoseLink(parts, found, written);
            link.undo();
            RiggedModel opened = new RiggedModel(tree, link, rig);
            opened.asLoaded = true;
            opened.place();
            for (Savable binding : bindings) {
                ((SavedBinding) binding).open(rig, model).ifPresent(opened.bindings::add);
            }
            return opened;
        };
    }

    private static SavedBinding save(Binding binding, Spatial model) {
        SavedBinding saved = new SavedBinding();
        saved.name = binding.name();
        binding.save(saved, model);
        return saved;
    }

    private static Spatial spatial(InputCapsule in, String key) throws IOException {
        if (in.readSavable(key, null) instanceof Spatial spatial) {
            return spatial;
        }
        throw new IOException("an IkControl was saved without its " + key);
    }
}
