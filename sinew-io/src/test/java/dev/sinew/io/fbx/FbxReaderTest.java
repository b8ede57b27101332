package dev.sinew.io.fbx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.io.Meshes;
import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.io.appearance.Appearance;
import dev.sinew.io.appearance.MorphTrack;
import dev.sinew.io.format.Contents;
import dev.sinew.io.format.ModelFile;
import dev.sinew.skeleton.Pose;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The expected values follow from the geometry of {@link Arm}. */
class FbxReaderTest {
    /** Two by one pixels, red and blue, as two packets of a run-length coded TGA. */
    private static final byte[] TGA = {
        0, 0, 10, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1, 0, 24, 0, -128, 0, 0, -1, 0, -1, 0, 0
    };

    @TempDir
    Path folder;

    static void assertAt(Pose pose, String joint, double x, double y, double z) {
        Vector3f found = pose.modelPosition(pose.skeleton().joint(joint), new Vector3f());
        assertThat(found.distance((float) x, (float) y, (float) z))
                .as("%s at %s", joint, found)
                .isLessThan(3e-4f);
    }

    private static Pose pose(Model model, double time) {
        return model.clip("Wave").sample((float) time, new Pose(model.skeleton()));
    }

    private static JsonNode gltf(Model model) {
        return new JsonMapper().readTree(Models.bytes(model, "arm.gltf"));
    }

    @Test
    void nodesKeepTheirNamesAndRestInMetres() {
        Model arm = Arm.model();
        assertThat(arm.skeleton().names()).containsExactly("rig:Épaule", "Elbow", "Hand", "Sheet");
        assertAt(new Pose(arm.skeleton()), "Hand", 1, 1, 0);
    }

    @Test
    void aTakeStartsAtZeroAndFollowsItsTangentsLayersAndExtrapolation() {
        Model arm = Arm.model();
        assertThat(arm.clips()).extracting(Clip::name, Clip::duration).containsExactly(tuple("Wave", 2f));
        for (double time = 0; time <= 2; time += 0.0173) {
            // Flat tangents give a smoothstep, which is then mirrored. The layer adds half of 20 cm.
            double share = 1 - Math.abs(1 - time), angle = Math.PI / 2 * share * share * (3 - 2 * share);
            assertAt(pose(arm, time), "Hand", 0.5 + 0.5 * Math.cos(angle), 1.1 + 0.5 * Math.sin(angle), 0);
        }
    }

    @Test
    void aTakeBecomesBvhAtTheFilesFrameRate() {
        assertThat(new String(Models.bytes(Arm.model(), "arm.bvh"), StandardCharsets.UTF_8))
                .contains("Frames: 49", "Frame Time: 0.041666");
    }

    @Test
    void aMutedLayerIsLeftOut() {
        Model arm = Arm.model("\"Weight\", \"Number\", \"\", \"A\",50", "\"Mute\", \"bool\", \"\", \"\",1");
        assertAt(pose(arm, 0), "Hand", 1, 1, 0);
    }

    @Test
    void aNodeTurnsAboutItsPivot() {
        Model arm = Arm.model(
                "\"RotationPivot\", \"Vector3D\", \"Vector\", \"\",0,0,0",
                "\"RotationPivot\", \"Vector3D\", \"Vector\", \"\",0,-50,0");
        assertAt(pose(arm, 0), "Hand", 0.5, 0.6, 0);
        assertAt(pose(arm, 1), "Hand", 0.5, 0.6, 0);
    }

    @Test
    void onlyUnevenScaleThatIsNotInheritedNeedsAHelper() {
        Model even = Arm.model("\"A\",1,1,1", "\"A\",2,2,2"), uneven = Arm.model("\"A\",1,1,1", "\"A\",2,3,4");
        assertThat(even.skeleton().jointCount()).isEqualTo(4);
        assertThat(uneven.skeleton().names()).hasSize(5).contains("rig:Épaule_scale");
        for (Model arm : List.of(even, uneven)) {
            assertAt(pose(arm, 1), "Hand", 1, 1.6, 0);
        }
    }

    @Test
    void aLeftHandedFileWithZUpIsConvertedAndStillFacesOutwards() {
        Model arm = Arm.model(
                "\"UpAxis\", \"int\", \"Integer\", \"\",1",
                "\"UpAxis\", \"int\", \"Integer\", \"\",2",
                "\"FrontAxis\", \"int\", \"Integer\", \"\",2",
                "\"FrontAxis\", \"int\", \"Integer\", \"\",1");
        assertAt(pose(arm, 1), "Hand", 0.5, 0, 1.6);
        assertThat(areas(arm)).allMatch(area -> area.y > 0);
    }

    @Test
    void aConcavePolygonKeepsItsOutline() {
        // A sheet of 1 by 0.1, less a notch 0.075 deep.
        assertThat(areas(Arm.model()).stream().mapToDouble(Vector3f::length).sum())
                .isCloseTo(0.1 - 0.075 / 2, within(1e-6));
    }

    private static List<Vector3f> areas(Model model) {
        int[] corners = model.mesh().triangles();
        IntFunction<Vector3f> point =
                corner -> model.mesh().position(corners[corner], new Pose(model.skeleton()), new Vector3f());
        return IntStream.range(0, corners.length / 3)
                .mapToObj(i -> point.apply(3 * i + 1)
                        .sub(point.apply(3 * i))
                        .cross(point.apply(3 * i + 2).sub(point.apply(3 * i)))
                        .div(2))
                .toList();
    }

    @Test
    void aBlendShapeBecomesAMorphTargetWithItsStep() throws IOException {
        JsonNode mesh = gltf(Arm.model()).at("/meshes/0");
        assertThat(mesh.at("/extras/targetNames/0").asString()).isEqualTo("Bulge");
        assertThat(mesh.at("/weights/0").doubleValue()).isEqualTo(0.25);

        Contents contents = new FbxFormat().read(ModelFile.of(new ByteArrayInputStream(Arm.bytes()), "arm.fbx"));
        assertThat(contents.original().morphTargets().get(0).offsets()).contains(new float[] {0.2f}, within(1e-6f));
        MorphTrack track = contents.morphTracks(0).get(0);
        assertThat(List.of(track.weightAt(0.995f), track.weightAt(1))).containsExactly(0f, 1f);
    }

    @ParameterizedTest
    @ValueSource(strings = {"maps/cloth.tga", "cloth.tga", "textures/cloth.tga", "arm.fbm/cloth.tga"})
    void aTextureUnderTheFolderIsFoundAndBecomesAPng(String place) throws IOException {
        Files.createDirectories(folder.resolve(place).getParent());
        Files.write(folder.resolve(place), TGA);
        Model arm = Models.read(Files.write(folder.resolve("arm.fbx"), Arm.bytes()));
        assertThat(arm.warnings()).isEmpty();

        // It is embedded on the way through FBX.
        byte[] glb = Models.bytes(Arm.read(Models.bytes(arm, "copy.fbx")), "arm.glb");
        Appearance appearance =
                Meshes.of(Models.read(new ByteArrayInputStream(glb), "arm.glb")).appearance(0);
        BufferedImage picture = ImageIO.read(
                new ByteArrayInputStream(appearance.material().texture().image()));
        assertThat(picture.getRGB(0, 0, 2, 1, null, 0, 2)).containsExactly(0xFFFF0000, 0xFF0000FF);
        assertThat(appearance.uvs()).contains(0.75f).doesNotContain(0.25f);
    }

    @Test
    void aTextureOutsideTheFolderIsMissingWhateverLeadsThere() throws IOException {
        Path outside = Files.write(folder.resolve("cloth.tga"), TGA),
                inner = Files.createDirectory(folder.resolve("inner"));
        Files.createSymbolicLink(inner.resolve("cloth.tga"), outside);
        byte[] file = Arm.bytes("C:\\art\\maps\\cloth.tga", outside.toString(), "maps\\cloth.tga", "..\\cloth.tga");

        Model arm = Models.read(Files.write(inner.resolve("arm.fbx"), file));

        assertThat(arm.warnings())
                .singleElement()
                .asString()
                .contains("\"cloth.tga\" is not in the file or its folder");
        assertThat(Meshes.of(arm).colour(0, new Vector3f())).isEqualTo(new Vector3f(0.5f, 0.25f, 1));
    }

    @Test
    void textInAnyEncodingAndLineEndingGivesTheSameFile() {
        String text = new String(Arm.bytes(), StandardCharsets.UTF_8);
        byte[] plain = Models.bytes(Arm.model(), "arm.fbx");
        for (byte[] form : List.of(
                text.replace("\n", "\r\n").getBytes(StandardCharsets.ISO_8859_1),
                text.replace('\n', '\r').getBytes(StandardCharsets.UTF_16),
                text.getBytes(StandardCharsets.UTF_16LE),
                ("\uFEFFTake 3: the arm\n" + text).getBytes(StandardCharsets.UTF_8))) {
            assertThat(Models.bytes(Arm.read(form), "arm.fbx")).isEqualTo(plain);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            C: "OO",1,0        | C: "OO",1,3           | its parents form a cycle
            Vertices: *18      | Vertices: *2000000000 | line 44: the file is cut short or damaged: Vertices claims 2000000000
            102.5              | 102,5                 | decimal commas
            "A",50,0,0         | "A",50,5,0,0          | Model "Elbow": Lcl Translation has more than three
            "A",50,0,0         | "A",1.#INF,0,0        | Model "Elbow": Lcl Translation has the value NaN
            a: 46186158000,923 | a: 96186158000,923    | AnimationCurve 27: key 1 is earlier
            a: 0,1,2,3,4,-6    | a: 0,1,2,3,9,-6       | Model "Sheet": index 9 is outside the 6 vertices
            FBXVersion: 7400   | FBXVersion: 6100      | this is FBX 6.1
            """)
    void aBadFileIsToldPlaceAndCause(String good, String bad, String message) {
        assertThatThrownBy(() -> Arm.model(good, bad).mesh())
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aFileThatIsCutAnywhereIsRefused() {
        byte[] text = Arm.bytes(), binary = Models.bytes(Arm.model(), "arm.fbx");
        // Nothing is lost with the last line feed, or with a binary file's footer.
        Map.of(text, text.length - 1, binary, binary.length - 180).forEach((whole, needed) -> {
            for (int length = 0; length < needed; length += 7) {
                byte[] cut = Arrays.copyOf(whole, length);
                assertThatThrownBy(() -> Arm.read(cut)).isInstanceOf(InputException.class);
            }
        });
    }

    @ParameterizedTest
    @CsvSource({
        "2000000000, bytes in the unpacked arrays",
        "10000000, an array claims 10000000 numbers",
        "19, a compressed array is damaged",
        "17, a compressed array is damaged"
    })
    void aCompressedArrayThatClaimsAnotherLengthIsRefused(int claimed, String message) {
        byte[] file = Models.bytes(Arm.model(), "arm.fbx");
        int count = new String(file, StandardCharsets.ISO_8859_1).indexOf("Verticesd") + "Verticesd".length();
        ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).putInt(count, claimed);
        assertThatThrownBy(() -> Arm.read(file).mesh())
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("byte ", message);
    }

    @Test
    void recordsNestedPastTheLimitAreRefused() {
        assertThatThrownBy(() -> Arm.model("Shading: T", "A: {".repeat(100_000)))
                .hasMessageContaining("limit of 64 levels");
    }
}
