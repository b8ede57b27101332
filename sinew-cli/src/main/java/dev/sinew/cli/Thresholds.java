package dev.sinew.cli;

import dev.sinew.InputException;
import dev.sinew.internal.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The {@code --fail-above} of {@code check}. */
final class Thresholds {
    private static final String MEAN = ".mean";
    private static final Map<String, Function<CheckReport, @Nullable Float>> MEASURES = measures();

    @Option(
            names = "--fail-above",
            paramLabel = "MEASURE=N",
            split = ",",
            converter = Parser.class,
            description = "Exit with 1 if a clip's largest value is above N, as in pops=10,seam=0.005. For its mean,"
                    + " as in sliding.mean=0.1.")
    private List<Threshold> thresholds = new ArrayList<>();

    record Threshold(String measure, float most) {}

    static final class Parser implements ITypeConverter<Threshold> {
        @Override
        public Threshold convert(String text) {
            String[] parts = text.split("=", -1);
            if (parts.length != 2) {
                throw new TypeConversionException("\"" + text + "\" is not a measure and a number, as in pops=10");
            }
            String measure = parts[0].strip();
            if (!MEASURES.containsKey(measure)) {
                throw new TypeConversionException(
                        "no measure \"" + measure + "\"." + Spelling.suggestion(measure, MEASURES.keySet()));
            }
            return new Threshold(
                    measure, new Numbers.NotNegative().convert(parts[1].strip()).floatValue());
        }
    }

    private static Map<String, Function<CheckReport, @Nullable Float>> measures() {
        Map<String, Function<CheckReport, @Nullable Float>> all = new TreeMap<>();
        BiConsumer<String, Function<CheckReport, CheckReport.@Nullable Summary>> add = (name, summary) -> {
            all.put(
                    name,
                    report -> Optional.ofNullable(summary.apply(report))
                            .map(CheckReport.Summary::max)
                            .orElse(null));
            all.put(
                    name + MEAN,
                    report -> Optional.ofNullable(summary.apply(report))
                            .map(CheckReport.Summary::mean)
                            .orElse(null));
        };
        add.accept("sliding", CheckReport::sliding);
        add.accept("penetration", CheckReport::penetration);
        add.accept("pops", CheckReport::pops);
        add.accept("limits", CheckReport::limits);
        add.accept("soleDepth", CheckReport::soleDepth);
        add.accept("bodyDepth", CheckReport::bodyDepth);
        add.accept("selfIntersection", CheckReport::selfIntersection);
        add.accept("collarRoll", CheckReport::collarRoll);
        all.put("seam", report -> report.seam().distance());
        all.put("seamAngle", report -> report.seam().angle());
        all.put("seamSpeed", report -> report.seam().speed());
        return all;
    }

    /** Has the job report each threshold that the clip is above, and warn of one that it has no value for. */
    void judge(CheckReport report, Job job) {
        for (Threshold threshold : thresholds) {
            Float value =
                    Objects.requireNonNull(MEASURES.get(threshold.measure)).apply(report);
            String place = "clip \"" + report.clip() + "\": " + threshold.measure;
            if (value == null) {
                job.warn(place + " was not measured, so it cannot fail");
            } else if (value > threshold.most) {
                job.then(() -> {
                    throw new InputException(job.file() + ": " + place + " is " + value + ", above " + threshold.most);
                });
            }
        }
    }
}
