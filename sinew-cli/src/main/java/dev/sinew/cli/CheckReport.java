package dev.sinew.cli;

import dev.sinew.clip.Clip;
import dev.sinew.clip.sampled.SampledClip;
import dev.sinew.legs.contact.ClipContacts;
import dev.sinew.motion.Quality;
import dev.sinew.motion.Quality.Measure;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What {@code check} says of one clip. The components are the keys of its JSON. */
record CheckReport(
        String file,
        String clip,
        int frames,
        float duration,
        @Nullable Float floor,
        boolean loops,
        boolean onTheSpot,
        boolean calibrationFrame,
        List<Footfall> contacts,
        Summary sliding,
        Summary penetration,
        Summary pops,
        Summary limits) {
    private static final int WORST = 3;
    private static final String ROW = "  %-12s %8s %8s  %-8s %s";

    record Summary(String unit, float mean, float max, List<Frame> worst) {}

    record Footfall(String joint, float start, float end) {}

    record Frame(int frame, float time, String joint, float value) {}

    static CheckReport of(String file, Clip clip, Quality quality) {
        return new CheckReport(
                file,
                clip.name(),
                quality.times().count(),
                clip.duration(),
                quality.floor().isPresent() ? rounded(quality.floor().getAsDouble()) : null,
                quality.isLooping(),
                quality.isOnTheSpot(),
                quality.hasCalibrationFrame(),
                quality.contacts().stream()
                        .map(stay -> new Footfall(clip.skeleton().name(stay.joint()), stay.start(), stay.end()))
                        .toList(),
                summary(clip, quality, Measure.SLIDING),
                summary(clip, quality, Measure.PENETRATION),
                summary(clip, quality, Measure.POPS),
                summary(clip, quality, Measure.LIMITS));
    }

    /** What was noticed about a clip, in a line. */
    static String heading(String file, ClipContacts found) {
        SampledClip frames = found.clip;
        List<String> notes = new ArrayList<>();
        notes.add(format("%d frames, %.2f s", frames.times.count(), frames.clip.duration()));
        notes.add(format(found.floor.isLevel ? "floor at %.3f" : "no level floor, lowest at %.3f", found.floor.height));
        notes.add(found.count() + " contacts");
        if (frames.period > 0) {
            notes.add("loops");
        }
        if (found.onTheSpot) {
            notes.add("on the spot");
        }
        if (frames.first > 0) {
            notes.add("frame 0 left out as a calibration pose");
        }
        return format("%s, clip \"%s\": %s", file, frames.clip.name(), String.join(", ", notes));
    }

    List<String> table() {
        return List.of(
                format(ROW, "", "mean", "max", "unit", "worst frames"),
                row("sliding", sliding),
                row("penetration", penetration),
                row("pops", pops),
                row("limits", limits));
    }

    private static String row(String name, Summary summary) {
        String number = summary.unit.equals(Measure.POPS.unit()) ? "%.1f" : "%.3f";
        List<String> worst = summary.worst.stream()
                .map(at -> format("%d (%.2f s, %s)", at.frame, at.time, at.joint))
                .toList();
        return format(
                ROW,
                name,
                format(number, summary.mean),
                format(number, summary.max),
                summary.unit,
                worst.isEmpty() ? "none" : String.join(", ", worst));
    }

    private static Summary summary(Clip clip, Quality quality, Measure measure) {
        List<Frame> worst = quality.worst(measure, WORST).stream()
                .map(at -> new Frame(at.frame(), at.time(), clip.skeleton().name(at.joint()), rounded(at.value())))
                .toList();
        return new Summary(
                measure.unit(), rounded(quality.mean(measure)), worst.isEmpty() ? 0 : worst.get(0).value, worst);
    }

    private static float rounded(double value) {
        return new BigDecimal(value, new MathContext(4)).floatValue();
    }

    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values).replaceAll("\\p{Cntrl}", "?");
    }
}
