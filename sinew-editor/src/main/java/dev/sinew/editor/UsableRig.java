package dev.sinew.editor;

import dev.sinew.InputException;
import dev.sinew.clip.KeyTimes;
import dev.sinew.io.Model;
import dev.sinew.io.ModelBaker;
import dev.sinew.motion.Baker;
import dev.sinew.motion.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * As much of a work's rig as builds. A component with a mistake is left out, a target with one is emptied, and any other
 * section goes whole, so that the rest plays on while the user mends it.
 */
final class UsableRig {
    /** The place that an error starts with: a section, the item or member of it, and what follows. */
    private static final Pattern PLACE = Pattern.compile("(?s)" + Work.RIG + ": (\\w+)(?:\\[(\\d+)])?[.:]? ?(.*)");

    /** The work without what is wrong. */
    Work work;

    /** Those that a bake keys. */
    final KeyTimes times;

    final Stage stage;
    /** For each component of the stage's rig, its index in the document. */
    final List<Integer> indices;
    /** What is wrong with each component that was left out, by its index in the document. */
    final Map<Integer, String> faults = new TreeMap<>();
    /** What is wrong outside the components. */
    final List<String> problems = new ArrayList<>();

    UsableRig(Library library, Work whole, Model model) {
        work = whole;
        indices = new ArrayList<>(
                IntStream.range(0, Json.items(whole.rig().get("components")).size())
                        .boxed()
                        .toList());
        Baker baker = build(library, whole.baker(model));
        stage = baker.stage().followTravel();
        times = baker.times();
    }

    private Baker build(Library library, ModelBaker baker) {
        while (true) {
            try {
                return baker.rig(work.definition(library)).baker();
            } catch (InputException e) {
                Map<String, Object> less = without(String.valueOf(e.getMessage()));
                if (less.equals(work.rig())) {
                    throw e;
                }
                work = work.withRig(less);
            }
        }
    }

    private Map<String, Object> without(String error) {
        Map<String, Object> rig = Json.members(work.rig());
        Matcher place = PLACE.matcher(error);
        String section = place.matches() ? place.group(1) : "";
        if (section.equals("components") && place.group(2) != null) {
            int index = Integer.parseInt(place.group(2));
            List<Object> components = Json.items(rig.get(section));
            components.remove(index);
            rig.put(section, components);
            faults.put(indices.remove(index), place.group(3));
            return rig;
        }
        problems.add(error.replaceFirst("^" + Work.RIG + ": ", ""));
        Map<String, Object> targets = Json.members(rig.get("targets"));
        Optional<String> target = targets.keySet().stream()
                .filter(name ->
                        section.equals("targets") && place.group(3).matches("(?s)" + Pattern.quote(name) + "[.:].*"))
                .filter(name -> !Map.of().equals(targets.get(name)))
                .findFirst();
        if (target.isPresent()) {
            targets.put(target.get(), Map.of());
            rig.put(section, targets);
        } else if (section.equals("components") || rig.remove(section) == null) {
            indices.clear();
            return Map.of("components", List.of());
        }
        return rig;
    }
}
