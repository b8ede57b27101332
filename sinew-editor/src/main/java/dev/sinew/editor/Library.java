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
import java.lang.ref.SoftReference;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;

/** The models that the editor was given or has made, by id. It opens no file for the page. */
final class Library {
    /** A model that is not here, or no longer. The page has its own copy of an upload, and then sends it again. */
    static final class Missing extends RuntimeException {
        Missing() {
            super("the editor no longer has this file. Open it again.");
        }
    }

    private final Map<String, Model> permanent = new HashMap<>();
    /** One work may need any number of them at once, so they go only when memory is short. */
    private final Map<String, SoftReference<Model>> uploads = new HashMap<>();

    private final Map<Model, Ground> grounds = new WeakHashMap<>();

    private final Clips clips = new Clips(this);

    Clips clips() {
        return clips;
    }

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
            uploads.put(id, new SoftReference<>(model));
        }
        return id;
    }

    Model get(String id) {
        return find(id).orElseThrow(Missing::new);
    }

    synchronized Optional<Model> find(String id) {
        return Optional.ofNullable(
                uploads.containsKey(id)
                        ? uploads.get(id).get()
                        : permanent.computeIfAbsent(
                                id,
                                unused -> Scenes.find(id)
                                        .map(scene -> scene.model().get())
                                        .orElse(null)));
    }

    /** A model's triangles, to stand on. */
    synchronized Ground ground(String id) {
        Model model = get(id);
        return grounds.computeIfAbsent(model, unused -> {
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
