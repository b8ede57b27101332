package dev.sinew.cli;

import dev.sinew.clip.Clip;
import dev.sinew.clip.sampled.SampledClip;
import dev.sinew.clip.sampled.Seam;
import dev.sinew.legs.contact.ClipContacts;
import dev.sinew.math.Trig;
import dev.sinew.motion.Measurement;
import dev.sinew.motion.Quality;
import dev.sinew.motion.Quality.Measure;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What {@code check} says of one clip. The components are the keys of its JSON. */
record CheckReport(
        String file,
        String clip,
        int frames,
        float duration,
        @Nullable Float floor,
        boolean loops,
        Jump seam,
        boolean onTheSpot,
        boolean calibrationFrame,
        List<Footfall> contacts,
        Summary sliding,
        Summary penetration,
        Summary pops,
        Summary limits,
        boolean mesh,
        @Nullable Summary soleDepth,
        @Nullable Summary bodyDepth,
        @Nullable Summary selfIntersection,
        @Nullable Summary collarRoll) {
    private static final int WORST = 3;
    private static final String ROW = "  %-16s %8s %8s  %-8s %s";

    record Summary(String unit, float mean, float max, List<Frame> worst, int stride) {}

    /** In legs, degrees and legs a second. */
    record Jump(float distance, float angle, String joint, float speed) {}

    record Footfall(String joint, float start, float end) {}

    record Frame(int frame, float time, String joint, float value) {}

    static CheckReport of(String file, Clip clip, Quality quality, boolean hasMesh) {
        return new CheckReport(
                file,
                clip.name(),
                quality.times().count(),
                clip.duration(),
                quality.floor().isPresent() ? rounded(quality.floor().getAsDouble()) : null,
                quality.isLooping(),
                new Jump(
                        rounded(quality.seamDistance()),
                        rounded(quality.seamAngle()),
                        clip.skeleton().name(quality.seamJoint()),
                        rounded(quality.seamSpeed())),
                quality.isOnTheSpot(),
                quality.hasCalibrationFrame(),
                quality.contacts().stream()
                        .map(stay -> new Footfall(clip.skeleton().name(stay.joint()), stay.start(), stay.end()))
                        .toList(),
                summary(clip, quality.measurement(Measure.SLIDING)),
                summary(clip, quality.measurement(Measure.PENETRATION)),
                summary(clip, quality.measurement(Measure.POPS)),
                summary(clip, quality.measurement(Measure.LIMITS)),
                hasMesh,
                summary(clip, quality.soleDepth()),
                summary(clip, quality.bodyDepth()),
                summary(clip, quality.selfIntersection()),
                summary(clip, quality.collarRoll()));
    }

    /** What was noticed about a clip, in a line. */
    static String heading(String file, ClipContacts found) {
        SampledClip frames = found.clip;
        List<String> notes = new ArrayList<>();
        notes.add(format("%d frames, %.2f s", frames.times.count(), frames.clip.duration()));
        notes.add(format(found.floor.isLevel ? "floor at %.3f" : "no level floor, lowest at %.3f", found.floor.height));
        notes.add(found.count() + " contacts");
        if (frames.period > 0) {
            Seam seam = Quality.seam(found);
            String joint = frames.clip.skeleton().name(seam.joint());
            notes.add(seam.shows() ? format("%s jumps %.0f° at the seam", joint, Trig.degrees(seam.angle())) : "loops");
        }
        if (found.onTheSpot) {
            notes.add("on the spot");
        }
        if (frames.first > 0) {
            notes.add("frame 0 left out as a calibration pose");
        }
        return format("%s, clip \"%s\": %s", file, frames.clip.name(), String.join(", ", notes));
    }

    List<String> table(ClipContacts found) {
        boolean humanoid = found.legs.humanoid != null;
        String noDepth = mesh && found.floor.underBody().isEmpty() ? "no level floor" : "no mesh";
        return List.of(
                format(ROW, "", "mean", "max", "unit", "worst frames"),
                row("sliding", sliding),
                row("penetration", penetration),
                row("pops", pops),
                row("limits", limits),
                row("soleDepth", soleDepth, noDepth),
                row("bodyDepth", bodyDepth, noDepth),
                row("selfIntersection", selfIntersection, mesh && !humanoid ? "no humanoid" : "no mesh"),
                row("collarRoll", collarRoll, humanoid ? "no collarbones" : "no humanoid"),
                seamRow("seam", seam.distance, "legs", "from the last frame to the first"),
                seamRow("seamAngle", seam.angle, "degrees", seam.joint),
                seamRow("seamSpeed", seam.speed, "legs/s", ""));
    }

    private static String seamRow(String name, float value, String unit, String note) {
        return format(ROW, name, "-", format(unit.equals("degrees") ? "%.1f" : "%.3f", value), unit, note)
                .stripTrailing();
    }

    private static String row(String name, @Nullable Summary summary, String whyNot) {
        return summary != null ? row(name, summary) : format(ROW, name, "-", "-", "", whyNot);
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
                (worst.isEmpty() ? "none" : String.join(", ", worst))
                        + (summary.stride > 1 ? "; 1 frame in " + summary.stride + " measured" : ""));
    }

    private static @Nullable Summary summary(Clip clip, Optional<Measurement> measured) {
        return measured.map(measurement -> summary(clip, measurement)).orElse(null);
    }

    private static Summary summary(Clip clip, Measurement measured) {
        List<Frame> worst = measured.worst(WORST).stream()
                .map(at -> new Frame(at.frame(), at.time(), clip.skeleton().name(at.joint()), rounded(at.value())))
                .toList();
        return new Summary(
                measured.unit(), rounded(measured.mean()), rounded(measured.max()), worst, measured.stride());
    }

    private static float rounded(double value) {
        return new BigDecimal(value, new MathContext(4)).floatValue();
    }

    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values).replaceAll("\\p{Cntrl}", "?");
    }
}
