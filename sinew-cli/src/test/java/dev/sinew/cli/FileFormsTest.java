package dev.sinew.cli;

import static dev.sinew.cli.Run.sinew;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sinew.io.Models;
import dev.sinew.io.RigFiles;
import dev.sinew.testing.Slow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each kind of text file, as editors and spreadsheets save it and people type it, gives the bytes of the plain one. */
@Isolated("It changes the default locale")
class FileFormsTest {
    private static final List<Locale> LOCALES =
            List.of(Locale.forLanguageTag("tr-TR"), Locale.GERMANY, Locale.forLanguageTag("ar-EG"));

    /** The names that are the user's own have a space or an accent, and so are no keywords. */
    private static final String RIG = """
            {
              "version": 1,
              "humanoid": {"leftHand": "Main gauche é"},
              "ground": {"heightfield": {"origin": [-100, 0, -100], "spacing": 200.5, "rows": [[0.5, 4.5], [2, 7]]}},
              "parameters": {"tenu é": {"keys": [{"time": 0, "value": 1}, {"time": 0.5, "value": 0.25}]}},
              "targets": {"la balle": {"space": "character", "interpolation": "cubic", "keys": [
                {"time": 0, "position": [30, 130, 30]}, {"time": 1.5, "position": [-10, 120, 20]}]}},
              "limitPreset": "humanoid",
              "limits": {"leftLowerLeg": {"hinge": [1, 0, 0], "range": [0, 150]}},
              "components": [
                {"type": "footPlacement", "lock": true},
                {"type": "fullBody", "steps": ["upperBody"], "effectors": {"rightHand": {"target": "leftUpperLeg"}}},
                {"type": "chain", "tip": {"joint": 5}, "bones": 2, "solver": "fabrik", "target": "la balle"},
                {"type": "limb", "tip": "leftHand", "target": "la balle", "weight": "tenu é"},
                {"type": "handPose", "hand": "leftHand", "shape": "grip", "weight": 0.75}
              ]
            }
            """;

    private static final String RECORDING = """
            time;device;x;y;z;qx;qy;qz;qw
            0;tête;0;1.64;0.1;0;1;0;0
            0;b;0.79;1.42;0;0;0;0;1
            0;c;-0.79;1.42;0;0;0;0;1
            0.125;tête;0;1.6;0.1;0;1;0;0
            0.125;b;0.3;1.95;0;0;0;0;1
            0.125;c;-0.3;0.9;0;0;0;0;1
            """;

    private final Locale locale = Locale.getDefault();

    @TempDir
    Path folder;

    private Path person;
    private Path out;

    @BeforeEach
    void writePerson() throws IOException {
        person = LargeFiles.person(folder.resolve("person.bvh"), 0, 3, false);
        Files.writeString(person, Files.readString(person).replace("LeftHand\n", "Main gauche é\n"));
        out = folder.resolve("out.bvh");
    }

    @AfterEach
    void restoreLocale() {
        Locale.setDefault(locale);
    }

    @Test
    void bvh() throws IOException {
        assertEveryFormAgrees(
                Files.readString(person),
                "take.bvh",
                inCase("HIERARCHY|ROOT|JOINT|OFFSET|CHANNELS|[XYZ](position|rotation)|MOTION|Frames|Frame Time"),
                file -> sinew("bake", file, "-o", out));
    }

    @Test
    void rigFile() throws IOException {
        assertEveryFormAgrees(
                RIG, "rig.json", inCase("\"[a-zA-Z]+\"|true"), file -> sinew("bake", person, "--rig", file, "-o", out));
    }

    @Test
    void boneMap() throws IOException {
        String map = """
                {"version": 1,
                 "chains": {"hips": {"joint": 0}, "le bras é": [{"joint": 8}, "Main gauche é"]},
                 "up": [0, 1, 0], "forward": [0, 0, 1]}
                """;
        assertEveryFormAgrees(
                map,
                "map.json",
                inCase("\"[a-zA-Z]+\""),
                file -> sinew("retarget", person, "--to", person, "--map", file, "--source-map", file, "-o", out));
    }

    @Test
    void recording() throws IOException {
        assertEveryFormAgrees(
                RECORDING, "take.csv", inCase("time.*"), file -> sinew("track", file, "--to", person, "-o", out));
    }

    @Test
    void savedCalibration() throws IOException {
        Path take = Files.writeString(
                folder.resolve("take.csv"), RECORDING.replace(";b;", ";b 1;").replace(";c;", ";c 1;"));
        Path saved = folder.resolve("saved.json");
        sinew("track", take, "--to", person, "-o", out, "--save-rig", saved).succeeds();
        assertEveryFormAgrees(
                Files.readString(saved),
                "me.json",
                inCase("\"[a-zA-Z]+\""),
                file -> sinew("track", take, "--to", person, "--rig", file, "-o", out));
    }

    @Test
    void aRigFileIsKeptInItsUsualCase() {
        assertThat(RigFiles.text(RigFiles.parse("""
                {"COMPONENTS": [{"Type": "CHAIN", "TIP": "Head", "Solver": "leastsquares", "Name": "Mine"}]}""", "a")))
                .contains(
                        "\"components\": [{ \"type\": \"chain\", \"tip\": \"Head\", \"solver\": \"leastSquares\", \"name\": \"Mine\" }]");
    }

    @Test
    void aNameMayBeWrittenWithComposedAccentsInOnePlaceAndNotInAnother() throws IOException {
        String mixed = RIG.replace("la balle\": {", "la ba\u0308lle\": {")
                .replace("la balle", "la b\u00E4lle")
                .replace("\"weight\": \"tenu é", "\"weight\": \"tenu e\u0301");
        sinew("bake", person, "--rig", Files.writeString(folder.resolve("rig.json"), mixed), "-o", out)
                .succeeds();
    }

    @Test
    void anyTitleMayStandAboveARigFile() {
        String plain = RigFiles.text(RigFiles.parse(RIG, "a"));
        for (String title :
                List.of("[Draft] knight", "// mine\nKnight", "Rig for \"Knight\": walk", "/* was\n{\"a\": 1}\n*/")) {
            assertThat(RigFiles.text(RigFiles.parse(title + "\n" + RIG, "a"))).isEqualTo(plain);
        }
    }

    @Test
    void aCommentAfterAJointsNameIsNoPartOfIt() throws IOException {
        Files.writeString(
                person,
                Files.readString(person)
                        .replace("Hips\n", "Hips # root\n")
                        .replace("Head\n", "Head #2\t// the second\n"));
        assertThat(Models.read(person).skeleton().names()).contains("Hips", "Head #2");
    }

    @Test
    void aSavedCalibrationReplacesNeitherAModelNorTheRecording() throws IOException {
        Path take = Files.writeString(folder.resolve("take.csv"), RECORDING);
        for (Path victim : List.of(take, Files.createLink(folder.resolve("link.json"), take), person)) {
            String before = Files.readString(victim);
            assertThat(sinew("track", take, "--to", person, "-o", out, "--save-rig", victim)
                            .status())
                    .isEqualTo(2);
            assertThat(Files.readString(victim)).isEqualTo(before);
        }
    }

    @Test
    void anAccentMayFollowItsLetter() throws IOException {
        Path rig = Files.writeString(folder.resolve("rig.json"), Normalizer.normalize(RIG, Normalizer.Form.NFD));
        sinew("bake", person, "--rig", rig, "-o", out).succeeds();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [30, 130, 30]  | [30,5, 130, 30]              | position: expected [x, y, z], but found [30, 5, 130, 30]. A decimal comma
            [30, 130, 30]  | [0,05, 130, 30]              | line 7, column 31: this may be a decimal comma
            [0, 150]       | [0,5, 150]                   | decimal comma
            [[0.5, 4.5], [2, 7]] | [[0,5, 4,5], [2,5, 7,5]] | decimal comma
            200.5, "rows": [[0.5, 4.5], [2, 7]] | 200,5, "rows": [[0,5,4,5],[2,5,7,5]] | decimal comma
            "lock": true   | "lock": true, "Lock": false  | "lock" is given twice
            "version"      | “version”                    | curly quotes
            "la balle": {  | "LEFTUPPERLEG": {}, "la balle": { | no target or bone "leftupperleg"
            """)
    void anAmbiguousRigFileIsRefusedWithTheCause(String plain, String typed, String words) throws IOException {
        Path rig = Files.writeString(
                folder.resolve("rig.json"), RIG.replace(plain, typed).replace("\"leftUpperLeg\"", "\"leftupperleg\""));
        sinew("bake", person, "--rig", rig, "-o", out).fails("rig.json", words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            time      | %d,head,0,1,6,0,0,0,0,1      | decimal comma
            time (ms) | "1,%03d",head,0,1.6,0,0,0,0,1 | line 2: "1,000" may have a thousands separator
            time      | %d1,head,0,1.6,0,0,0,0,1     | may be milliseconds
            time      | 1.7E+09,head,%d,1.6,0,0,0,0,1 | were rounded
            """)
    void anAmbiguousRecordingIsRefusedWithTheCause(String time, String row, String words) throws IOException {
        StringBuilder text = new StringBuilder(LargeFiles.RECORDING_HEADER.replace("time", time));
        for (int i = 0; i < 30; i++) {
            text.append(String.format(Locale.ROOT, row, i)).append('\n');
        }
        sinew("track", Files.writeString(folder.resolve("take.csv"), text), "--to", person, "-o", out)
                .fails("take.csv", words);
    }

    @Test
    @Slow
    void everyCommandTakesAnyPathAndSaysTheSameInAnyLocale() throws IOException {
        assumeTrue("UTF-8".equals(System.getProperty("sun.jnu.encoding")), "this JVM cannot name such files");
        Path odd = Files.createDirectory(folder.resolve("Prise d'été №1 (100%)"));
        List<List<Object>> commands =
                new ArrayList<>(LargeFiles.everyCommand(Files.copy(person, odd.resolve("İŞ yürü.BVH")), odd));
        commands.add(List.of("check", odd.resolve("İŞ yürü.BVH"), "--json", "-o", odd.resolve("tracé.PNG")));
        commands.add(List.of("render", person, "--frames", 2, "--size", 100, "-o", odd.resolve("film é.GIF")));
        commands.add(List.of("inspect", odd.resolve("İŞ yürü.BVH")));
        List<Run> plain = commands.stream()
                .map(command -> sinew(command.toArray()).succeeds())
                .toList();
        byte[] written = Files.readAllBytes(odd.resolve("out.BVH"));
        for (Locale other : LOCALES) {
            Locale.setDefault(other);
            assertThat(commands.stream().map(command -> sinew(command.toArray())))
                    .as("%s", other)
                    .isEqualTo(plain);
            assertThat(odd.resolve("out.BVH")).hasBinaryContent(written);
        }
    }

    @Test
    void namesThatBvhCannotHoldAreChangedAndNoneCommandsTheTerminal() throws IOException {
        Path file = Files.writeString(folder.resolve("odd.gltf"), """
                {"asset": {"version": "2.0"}, "nodes": [{"name": "a\\ud800", "children": [1, 2]},
                 {"name": "%s"}, {"name": "\\u001b[2J"}]}""".formatted("é".repeat(5000)));
        assertThat(sinew("bake", file, "-o", out).succeeds().err()).contains("warning", "\"a_\"", "\"__2J\"");
        sinew("inspect", out).succeeds();
        Path rig = Files.writeString(folder.resolve("rig.json"), "{\"components\": [{\"type\": \"\\u001b[2J\"}]}");
        assertThat(sinew("bake", file, "--rig", rig, "-o", out).fails("?[2J").err())
                .doesNotContain("\u001b");
    }

    private static Function<UnaryOperator<String>, UnaryOperator<String>> inCase(String keywords) {
        return change ->
                text -> Pattern.compile(keywords).matcher(text).replaceAll(match -> change.apply(match.group()));
    }

    /** The locales take turns, as a form and a locale are independent. */
    private void assertEveryFormAgrees(
            String text,
            String name,
            Function<UnaryOperator<String>, UnaryOperator<String>> keywords,
            Function<Path, Run> command)
            throws IOException {
        Path file = Files.writeString(folder.resolve(name), text);
        command.apply(file).succeeds();
        byte[] plain = Files.readAllBytes(out);

        Map<String, byte[]> forms = new LinkedHashMap<>();
        forms.put("BOM", ("\uFEFF" + text).getBytes(UTF_8));
        forms.put("UTF-16", text.getBytes(UTF_16));
        forms.put("UTF-16 with no mark", text.getBytes(UTF_16LE));
        forms.put("Latin-1", text.getBytes(ISO_8859_1));
        Map<String, String> typed = new LinkedHashMap<>();
        typed.put("CRLF", text.replace("\n", "\r\n"));
        typed.put("CR", text.replace("\n", "\r"));
        typed.put(
                "upper case",
                keywords.apply(word -> word.toUpperCase(Locale.ROOT)).apply(text));
        typed.put(
                "lower case",
                keywords.apply(word -> word.toLowerCase(Locale.ROOT)).apply(text));
        typed.put("empty rows", "\n" + text.replace("\n", "\n \t\n\n"));
        typed.put("title", "Take 3, 12 May\n\n" + text);
        typed.put("comments", "# by hand\n// take 3\n" + text);
        // In a JSON list a decimal comma is ambiguous, so those stay.
        typed.put(
                "decimal commas",
                text.replaceAll(name.endsWith(".json") ? "(: -?\\d+)\\.(\\d)" : "(\\d)\\.(\\d)", "$1,$2"));
        typed.forEach((form, changed) -> forms.put(form, changed.getBytes(UTF_8)));

        Path capitals = folder.resolve(name.toUpperCase(Locale.ROOT));
        int turn = 0;
        for (Map.Entry<String, byte[]> form : forms.entrySet()) {
            Locale.setDefault(LOCALES.get(turn++ % LOCALES.size()));
            Files.delete(out);
            Run run = command.apply(Files.write(capitals, form.getValue()));
            assertThat(run.status()).as("%s: %s", form.getKey(), run.err()).isZero();
            assertThat(out).as(form.getKey()).hasBinaryContent(plain);
        }
    }
}
