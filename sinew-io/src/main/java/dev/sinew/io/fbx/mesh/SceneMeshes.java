package dev.sinew.io.fbx.mesh;

import dev.sinew.InputException;
import dev.sinew.clip.Curve;
import dev.sinew.io.appearance.Appearance;
import dev.sinew.io.appearance.MorphTarget;
import dev.sinew.io.appearance.MorphTrack;
import dev.sinew.io.fbx.animation.Take;
import dev.sinew.io.fbx.animation.TakeReader;
import dev.sinew.io.fbx.container.MemoryBudget;
import dev.sinew.io.fbx.scene.Document;
import dev.sinew.io.fbx.scene.Element;
import dev.sinew.io.fbx.scene.Joints;
import dev.sinew.io.fbx.scene.Space;
import dev.sinew.io.format.ModelFile;
import dev.sinew.mesh.SkinnedMesh;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.skeleton.Skin;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The meshes of a scene. Skins and materials are read at once, and polygons each time that they are asked for. */
public final class SceneMeshes {
    private final Space space;
    private final TextureFiles files;
    private final List<Placement> placements;
    private final Map<Element, Surface> surfaces = new HashMap<>();

    /** Tells {@code warnings} of each texture that is missing. */
    public SceneMeshes(Document document, Joints joints, ModelFile file, Consumer<String> warnings) {
        space = document.space();
        placements = Placement.all(joints, space);
        files = new TextureFiles(document, file, warnings);
        for (Placement placement : placements) {
            placement
                    .model
                    .sources("Material")
                    .forEach(material -> surfaces.computeIfAbsent(material, unused -> Surface.of(material, files)));
        }
    }

    /** The pictures that were found beside the file, by their textures. */
    public Map<Element, byte[]> separatePictures() {
        return Collections.unmodifiableMap(files.separate);
    }

    /** One for each skinned mesh. */
    public List<Skin> skins() {
        return placements.stream()
                .filter(Placement::isSkinned)
                .map(placement -> placement.skin(false))
                .toList();
    }

    public SkinnedMesh mesh(Skeleton skeleton) {
        SkinnedMesh.Builder mesh = SkinnedMesh.builder(skeleton);
        forEach(node -> node.addParts(mesh));
        return mesh.build();
    }

    public List<Appearance> appearances() {
        List<Appearance> all = new ArrayList<>();
        forEach(node -> all.addAll(node.appearances()));
        return all;
    }

    public List<MorphTarget> morphTargets() {
        List<MorphTarget> all = new ArrayList<>();
        if (placements.stream()
                .anyMatch(placement ->
                        !placement.geometry.sources("Deformer", "BlendShape").isEmpty())) {
            int[] parts = {0};
            forEach(node -> {
                all.addAll(node.morphTargets(parts[0]));
                parts[0] += node.partCount();
            });
        }
        return all;
    }

    public List<MorphTrack> morphTracks(Take take) {
        MemoryBudget memory = new MemoryBudget("its morph keys");
        TakeReader reader = new TakeReader(take, space, memory);
        List<MorphTrack> tracks = new ArrayList<>();
        for (Placement placement : placements) {
            List<BlendShape> shapes = BlendShape.all(placement.geometry, memory);
            for (int i = 0; i < shapes.size(); i++) {
                BlendShape shape = shapes.get(i);
                int target = i;
                reader.number(shape.channel(), BlendShape.PERCENT, shape.staticPercent(), shape::weight)
                        .ifPresent(curve ->
                                tracks.add(new MorphTrack(placement.joint, target, curve.times(), curve.values())));
            }
        }
        return tracks;
    }

    /** For each blend channel that the take keys, its percentage as a share of 1. */
    public Map<Element, Curve> channelWeights(Take take) {
        MemoryBudget memory = new MemoryBudget("its morph keys");
        TakeReader reader = new TakeReader(take, space, memory);
        Map<Element, Curve> weights = new LinkedHashMap<>();
        for (Placement placement : placements) {
            for (BlendShape shape : BlendShape.all(placement.geometry, memory)) {
                if (!weights.containsKey(shape.channel())) {
                    reader.number(shape.channel(), BlendShape.PERCENT, shape.staticPercent(), percent -> percent / 100)
                            .ifPresent(curve -> weights.put(shape.channel(), curve));
                }
            }
        }
        return weights;
    }

    private void forEach(Consumer<NodeMesh> action) {
        MemoryBudget memory = new MemoryBudget("its meshes");
        for (Placement placement : placements) {
            List<Surface> own = placement.model.sources("Material").stream()
                    .map(material -> surfaces.getOrDefault(material, Surface.PLAIN))
                    .toList();
            try {
                action.accept(new NodeMesh(placement, own.isEmpty() ? List.of(Surface.PLAIN) : own, memory));
            } catch (InputException e) {
                throw e.at(placement.model.describe());
            }
        }
    }
}
