package dev.sinew.jme;

import com.jme3.anim.util.HasLocalTransform;
import com.jme3.export.InputCapsule;
import com.jme3.export.JmeExporter;
import com.jme3.export.JmeImporter;
import com.jme3.export.OutputCapsule;
import com.jme3.export.Savable;
import com.jme3.scene.Spatial;
import dev.sinew.InputException;
import dev.sinew.feet.FootPlacement;
import dev.sinew.ground.Ground;
import dev.sinew.rig.Rig;
import dev.sinew.rig.StoredRig;
import dev.sinew.skeleton.Skeleton;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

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
        out.write(
                live.presentProps().stream().map(prop -> save(prop, live.model)).toArray(Savable[]::new),
                "props",
                null);
        writeGround(live.rig.ground(), "ground", live.model, out);
        List<FootPlacement> feet = live.feet();
        out.write(feet.size(), "feet", 0);
        for (int i = 0; i < feet.size(); i++) {
            writeGround(feet.get(i).ground(), "ground" + i, live.model, out);
        }
        Set<String> connections = Connections.of(live);
        connections.addAll(live.savedConnections);
        out.write(connections.toArray(new String[0]), "connections", null);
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
        Savable[] props = in.readSavableArray("props", NONE);
        Supplier<Optional<Ground>> ground = readGround("ground", model, in);
        List<Supplier<Optional<Ground>>> feetGrounds = new ArrayList<>();
        for (int i = 0, count = in.readInt("feet", 0); i < count; i++) {
            feetGrounds.add(readGround("ground" + i, model, in));
        }
        String[] connections = in.readStringArray("connections", new String[0]);
        rigged = () -> {
            ModelTree tree = new ModelTree(model, parts, skeleton, host, frame, frameJoint);
            Rig rig = tree.newRig((sampled, clips) -> StoredRig.open(stored, sampled, clips));
            ground.get().ifPresent(rig::ground);
            PoseLink link = new PoseLink(parts, found, written);
            link.undo();
            RiggedModel opened = new RiggedModel(tree, link, rig);
            opened.asLoaded = true;
            opened.place();
            for (Savable binding : bindings) {
                ((SavedBinding) binding).open(rig, model).ifPresent(opened.bindings::add);
            }
            for (Savable prop : props) {
                ((SavedBinding) prop).openProp(rig, model).ifPresent(opened.props::add);
            }
            for (int i = 0; i < feetGrounds.size(); i++) {
                feetGrounds.get(i).get().ifPresent(opened.feet().get(i)::ground);
            }
            opened.savedConnections.addAll(List.of(connections));
            return opened;
        };
    }

    private static void writeGround(@Nullable Ground ground, String key, Spatial model, OutputCapsule out)
            throws IOException {
        if (ground instanceof SceneGround meshes) {
            out.write(meshes.saved, key, null);
            out.write(SpatialPaths.between(model, meshes.scene), key + "Scene", null);
        }
    }

    /** Gives the ground once the whole file has been read, if its scene was in that. */
    private static Supplier<Optional<Ground>> readGround(String key, Spatial model, InputCapsule in)
            throws IOException {
        SavedGround ground = (SavedGround) in.readSavable(key, null);
        String[] path = in.readStringArray(key + "Scene", null);
        return () -> {
            Spatial scene = SpatialPaths.follow(model, path);
            return ground == null || scene == null ? Optional.empty() : Optional.of(ground.open(scene));
        };
    }

    private static SavedBinding save(Prop prop, Spatial model) {
        SavedBinding saved = new SavedBinding();
        saved.name = prop.name;
        saved.spatial = SpatialPaths.between(model, prop.spatial);
        return saved;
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
