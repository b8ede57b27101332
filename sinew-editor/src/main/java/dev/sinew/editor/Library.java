package dev.sinew.editor;

import dev.sinew.InputException;
import dev.sinew.editor.scene.Scenes;
import dev.sinew.ground.Ground;
import dev.sinew.ground.MeshGround;
import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.io.Triangles;
import dev.sinew.io.format.Format;
import dev.sinew.io.internal.Formats;
import java.io.ByteArrayInputStream;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The models that the editor was given or has made, by id. It opens no file for the page. */
final class Library {
    /** How many uploads are kept. The page has its own copy, and sends one again if it is missed. */
    private static final int KEPT = 12;

    /** A model that is not here, or no longer. */
    static final class Missing extends RuntimeException {
        Missing() {
            super("the editor no longer has this file. Open it again.");
        }
    }

    private final Map<String, Model> permanent = new HashMap<>();
    private final Map<String, Model> uploads = new LinkedHashMap<>(KEPT, 0.75f, true);
    private final Map<String, Ground> grounds = new HashMap<>();

    /** Keeps a model for as long as the editor runs, and returns its id. */
    synchronized String keep(Model model) {
        String id = Hashes.id(model.name(), Models.bytes(model, "model.glb"));
        permanent.put(id, model);
        return id;
    }

    /** Reads an uploaded file and returns its id. */
    String add(String name, byte[] bytes) {
        Model model = Models.read(new ByteArrayInputStream(bytes), name);
        String id = Hashes.id(name, bytes);
        synchronized (this) {
            uploads.put(id, model);
            if (uploads.size() > KEPT) {
                String oldest = uploads.keySet().iterator().next();
                uploads.remove(oldest);
                grounds.remove(oldest);
            }
        }
        return id;
    }

    synchronized Model get(String id) {
        Model model = uploads.containsKey(id)
                ? uploads.get(id)
                : permanent.computeIfAbsent(
                        id,
                        unused -> Scenes.find(id)
                                .map(scene -> scene.model().get())
                                .orElse(null));
        if (model == null) {
            throw new Missing();
        }
        return model;
    }

    /** A model's triangles, to stand on. */
    synchronized Ground ground(String id) {
        Model model = get(id);
        return grounds.computeIfAbsent(id, unused -> {
            Triangles triangles = model.triangles();
            if (triangles.indices().length == 0) {
                throw new InputException(model.name() + " has no triangles to stand on");
            }
            return new MeshGround(triangles.positions(), triangles.indices());
        });
    }

    /** What the page draws. A motion file has no mesh, so its frames are left out. */
    static byte[] glb(Model model) {
        boolean bare = Formats.is(model.name(), Format::isMotionOnly);
        return Models.bytes(bare ? Model.of(model.name(), model.skeleton(), List.of()) : model, "model.glb");
    }
}
