package dev.sinew.editor;

import dev.sinew.clip.BoneLayer;
import dev.sinew.clip.Clip;
import dev.sinew.io.Model;
import dev.sinew.skeleton.Pose;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Brings the first release's document up to date. It had one length for all clips, and bone keys that were whole poses. */
final class FormerWork {
    /** That release's id of the mannequin. An id names the bytes that a model is written as, and those have changed. */
    static final String MANNEQUIN = "8f64d9ef5ef7bff3bc1167d9";

    private FormerWork() {}

    /** The length goes to the clip on show. Each bone key becomes the offset that gives its pose at its time. */
    static Work upgrade(Work work, Library library) {
        if (work.duration() == null && work.boneKeys().isEmpty()) {
            return work;
        }
        Model model = library.clips().onShow(work);
        Map<String, Object> rig = Json.members(work.rig()), clips = Json.members(rig.get("clips"));
        if (work.duration() != null) {
            put(clips, work.entryName(model), "duration", work.duration());
        }
        work.boneKeys().stream().map(BoneKey::clip).distinct().forEach(clip -> {
            Work showing = work.showing(clip);
            put(clips, showing.entryName(model), "bones", bones(showing, showing.clipIn(model)));
        });
        rig.put("clips", clips);
        return work.withRig(rig);
    }

    private static void put(Map<String, Object> clips, String name, String field, Object value) {
        Map<String, Object> entry = Json.members(clips.get(name));
        entry.put(field, value);
        clips.put(name, entry);
    }

    private static Map<String, Object> bones(Work work, Clip clip) {
        Map<Integer, SortedMap<Float, Object>> rows = new TreeMap<>();
        for (BoneKey key : work.boneKeys()) {
            if (key.clip() == work.clip()) {
                Pose played = clip.sample(key.time(), new Pose(clip.skeleton())), wanted = key.over(played);
                for (int joint : key.joints().keySet()) {
                    rows.computeIfAbsent(joint, unused -> new TreeMap<>())
                            .put(key.time(), Json.of(BoneLayer.Key.between(key.time(), joint, played, wanted)));
                }
            }
        }
        Map<String, Object> bones = new LinkedHashMap<>();
        rows.forEach((joint, keys) -> bones.put("#" + joint, Map.of("keys", List.copyOf(keys.values()))));
        return bones;
    }

    /** The id under which that release kept the work of a launch in the browser. */
    static String launchId(@Nullable Path rigFile, String model, Work start) {
        Map<String, Object> former = new LinkedHashMap<>();
        former.put("model", model);
        former.put("rig", start.rig());
        former.put("groundModel", start.groundModel());
        former.put("clip", 0);
        former.put("fps", null);
        former.put("duration", null);
        former.put("boneKeys", List.of());
        return Hashes.id(String.valueOf(rigFile), Json.write(former).getBytes(StandardCharsets.UTF_8));
    }
}
