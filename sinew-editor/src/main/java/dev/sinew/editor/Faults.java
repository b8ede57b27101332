package dev.sinew.editor;

import dev.sinew.InputException;
import dev.sinew.io.BakedModel;
import dev.sinew.io.Model;
import dev.sinew.motion.Cleaner;
import dev.sinew.motion.Measurement;
import dev.sinew.motion.Quality;
import dev.sinew.rig.RigDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What {@code sinew check} finds in the clip on show, as it would be exported: its foot contacts and its worst faults. */
final class Faults {
    private static final int MOST_OF_A_KIND = 8;

    private final List<Map<String, Object>> found = new ArrayList<>();

    private Faults() {}

    static Map<String, Object> of(Library library, Work work) {
        Model model = library.clips().onShow(work);
        RigDefinition definition = new UsableRig(library, work, model).work.definition(library);
        BakedModel baked = work.baker(model).rig(definition).bake();
        Cleaner cleaner = definition
                .humanoid(model.skeleton())
                .map(Cleaner::of)
                .orElseGet(() -> Cleaner.forSkeleton(model.skeleton()));
        Quality quality = withMesh(cleaner, model).check(baked.model().clips().get(baked.clipIndex()));

        // Below each bound lies what clean captures have too.
        Faults faults = new Faults();
        faults.add("sliding", quality.measurement(Quality.Measure.SLIDING), 0.3f);
        faults.add("penetration", quality.measurement(Quality.Measure.PENETRATION), 0.02f);
        faults.add("pop", quality.measurement(Quality.Measure.POPS), 0);
        faults.add("past its limit", quality.measurement(Quality.Measure.LIMITS), 5);
        quality.soleDepth().ifPresent(depth -> faults.add("sole in the floor", depth, 0.02f));
        quality.selfIntersection().ifPresent(share -> faults.add("arm in the body", share, 0.1f));
        List<Map<String, Object>> contacts = quality.contacts().stream()
                .map(contact -> Json.object("joint", contact.joint(), "start", contact.start(), "end", contact.end()))
                .toList();
        return Json.object("contacts", contacts, "faults", faults.found);
    }

    /** A mesh that cannot be read costs only its own measures. */
    private static Cleaner withMesh(Cleaner cleaner, Model model) {
        try {
            return cleaner.withMesh(model.mesh());
        } catch (InputException e) {
            return cleaner;
        }
    }

    private void add(String kind, Measurement measurement, float bound) {
        for (Quality.Fault fault : measurement.worst(MOST_OF_A_KIND)) {
            if (fault.value() > bound) {
                found.add(Json.object(
                        "kind",
                        kind,
                        "time",
                        fault.time(),
                        "joint",
                        fault.joint(),
                        "value",
                        fault.value(),
                        "unit",
                        measurement.unit()));
            }
        }
    }
}
