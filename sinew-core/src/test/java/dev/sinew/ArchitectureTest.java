package dev.sinew;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noMembers;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaCodeUnitAccess;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.JavaPackage;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import dev.sinew.clip.sampled.SampledClip;
import dev.sinew.legs.LegReach;
import dev.sinew.legs.contact.ContactRule;
import dev.sinew.legs.stepping.StepPlanner;
import dev.sinew.smoothing.Spring;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ArchitectureTest {
    /** From the ground up. A package, with its sub-packages, may use its own floor and lower ones. */
    private static final List<List<String>> FLOORS = List.of(
            List.of(""),
            List.of(".math", ".smoothing"),
            List.of(".skeleton", ".clip", ".ground", ".mesh"),
            List.of(".solver", ".humanoid"),
            List.of(".legs", ".shape"),
            List.of(".rig"),
            List.of(
                    ".limb",
                    ".chain",
                    ".gaze",
                    ".bend",
                    ".feet",
                    ".hand",
                    ".body",
                    ".interaction",
                    ".impulse",
                    ".warp",
                    ".avoid",
                    ".spring"),
            List.of(".edit", ".motion", ".multiplayer", ".retarget", ".tracking", ".procedural"));

    private static final String FILE_FORMATS = "(?i).*(bvh|gltf|glb|fbx|csv|json).*";

    private static final String INEXACT =
            "java\\.lang\\.(Strict)?Math\\.(a?(sin|cos|tan)h?|atan2|exp|expm1|log|log10|log1p|pow|cbrt|hypot)\\(.*";

    private static final Map<String, String> HOMES = new HashMap<>();

    private static final JavaClasses CORE = new ClassFileImporter()
            .importUrl(
                    InputException.class.getProtectionDomain().getCodeSource().getLocation());

    @Test
    void everyPackageHasAFloorAndUsesNoHigherOne() {
        assertThat(CORE.contain(InputException.class)).isTrue();
        for (JavaClass type : CORE) {
            assertThat(floor(type)).as("the floor of %s", type.getPackageName()).isNotNegative();
            assertThat(type.getDirectDependenciesFromSelf().stream()
                            .filter(use -> floor(use.getTargetClass()) > floor(type))
                            .map(Dependency::getDescription))
                    .isEmpty();
        }
    }

    @Test
    void packagesFormNoCycle() {
        SliceAssignment byHome = new SliceAssignment() {
            @Override
            public SliceIdentifier getIdentifierOf(JavaClass type) {
                return floor(type) < 0 ? SliceIdentifier.ignore() : SliceIdentifier.of(home(type));
            }

            @Override
            public String getDescription() {
                return "packages";
            }
        };
        slices().assignedFrom(byHome).should().beFreeOfCycles().check(CORE);
    }

    @Test
    void theApiShowsNoInternalType() {
        assertThat(api().flatMap(type -> type.getMembers().stream())
                        .filter(member -> isOpen(member) && !member.isAnnotatedWith(Internal.class))
                        .filter(member ->
                                member.getAllInvolvedRawTypes().stream().anyMatch(ArchitectureTest::isInternal))
                        .map(JavaMember::getFullName))
                .isEmpty();
    }

    @Test
    void everySubPackageIsInternal() {
        assertThat(CORE.stream()
                        .filter(type -> !type.getPackageName().equals(home(type)) && !isInternal(type.getPackage()))
                        .map(JavaClass::getName))
                .isEmpty();
    }

    @Test
    void theModuleExportsNoInternalPackageToEveryone() throws IOException {
        List<String> exported = Pattern.compile("exports\\s+([\\w.]+)\\s*;")
                .matcher(Files.readString(Path.of("src/main/java/module-info.java")))
                .results()
                .map(match -> match.group(1))
                .toList();
        assertThat(exported).contains("dev.sinew.rig").noneMatch(name -> isInternal(CORE.getPackage(name)));
    }

    @Test
    void noTwoInternalClassesShareAName() {
        assertThat(CORE.stream()
                        .filter(type -> !type.isAnonymousClass() && !isApi(type))
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .contains("TwoBoneKernel", "RunOrder")
                .doesNotHaveDuplicates();
    }

    @Test
    void packagesOfTheHighestFloorUseOnlyEachOthersApi() {
        Stream<String> types = CORE.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(use -> crossesHighestFloor(use.getOriginClass(), use.getTargetClass())
                        && isInternal(use.getTargetClass()))
                .map(Dependency::getDescription);
        Stream<String> members = CORE.stream()
                .flatMap(type -> type.getAccessesFromSelf().stream())
                .filter(use -> crossesHighestFloor(use.getOriginOwner(), use.getTargetOwner())
                        && use.getTarget().isAnnotatedWith(Internal.class))
                .map(JavaAccess::getDescription);
        assertThat(Stream.concat(types, members)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"tracking, procedural", "retarget, motion"})
    void aFeatureDoesNotBuildOnItsNeighbour(String feature, String neighbour) {
        noClasses()
                .that()
                .resideInAPackage("dev.sinew." + feature + "..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.sinew." + neighbour + "..")
                .check(CORE);
    }

    @ParameterizedTest
    @MethodSource
    void featuresStandOnTheSharedPiece(Class<?> piece, List<String> features) {
        assertThat(featuresUsing(CORE.get(piece))).containsAll(features);
    }

    static Stream<Arguments> featuresStandOnTheSharedPiece() {
        return Stream.of(
                arguments(ContactRule.class, List.of("feet", "motion", "retarget")),
                arguments(LegReach.class, List.of("feet", "motion", "retarget", "procedural")),
                arguments(StepPlanner.class, List.of("procedural", "tracking")),
                arguments(Spring.class, List.of("feet", "procedural", "tracking")),
                arguments(SampledClip.class, List.of("edit", "motion", "retarget")));
    }

    /** A class with such a name anywhere else would be a second one. */
    @ParameterizedTest
    @CsvSource({
        "smoothing, .*(Spring|Fade|Fader|Lag|Ramp|Damper)|FixedStep.*",
        "legs.contact, .*Contact(Sensor|Detector|Rule)|Floor|FloorEstimat.*",
        "legs.stepping, Foothold.*|.*StepPlanner",
        "legs, .*Leg(Reach|Search|Finder)",
        "clip.sampled, .*SampledClip|Filters|Signals",
        "mesh, .*SkinnedMesh"
    })
    void eachSharedPieceHasOneHome(String home, String names) {
        assertThat(CORE.stream().filter(type -> type.getSimpleName().matches(names)))
                .isNotEmpty()
                .allSatisfy(type -> assertThat(type.getPackageName()).isEqualTo("dev.sinew." + home));
    }

    @Test
    void theCoreKnowsNoFileFormat() {
        noClasses().should().haveNameMatching(FILE_FORMATS).check(CORE);
        noMembers().should().haveNameMatching(FILE_FORMATS).check(CORE);
        // With no parser among its libraries and no stream to read, it has no way to a file's content.
        classes()
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("dev.sinew..", "java..", "org.joml", "org.jspecify..", "")
                .check(CORE);
        noClasses()
                .should()
                .dependOnClassesThat()
                .haveNameMatching("java\\.io\\.\\w*(InputStream|Reader|Writer)|dev\\.sinew\\.io\\..*")
                .check(CORE);
    }

    @Test
    void theApiHasNoClassOpenToSubclassesByAccident() {
        assertThat(api().filter(type -> !type.isInterface() && !type.isEnum())
                        .filter(type -> !type.getModifiers().contains(JavaModifier.FINAL))
                        .filter(type -> type.getConstructors().stream().anyMatch(ArchitectureTest::isOpen))
                        .map(JavaClass::getSimpleName))
                .containsExactly("Component");
    }

    @Test
    void theCoreUsesNoFilesThreadsOrWindows() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "java\\.(io\\.(File|RandomAccessFile)|nio\\.(file|channels)\\.|net\\.|awt\\.|lang\\.Thread"
                                + "|util\\.Timer|util\\.concurrent\\.(\\w*Executor|ForkJoin|CompletableFuture)).*|javax\\..*")
                .check(CORE);
        assertThat(calls(CORE)
                        .filter(call -> call.getName().startsWith("parallel")
                                && call.getTargetOwner().getName().startsWith("java.")))
                .isEmpty();
    }

    @Test
    void nothingReachesMathThatDiffersBetweenJvms() {
        assertThat(inexactCalls(CORE)).isEmpty();
    }

    @Test
    void inexactMathIsFoundAlsoThroughJoml() {
        assertThat(inexactCalls(new ClassFileImporter().importClasses(Inexact.class)))
                .hasSize(3);
    }

    static final class Inexact {
        float threeOfFour(Vector3fc v) {
            return (float) Math.pow(v.length(), 3) + v.angle(new Vector3f()) + new Quaternionf().rotateX(1).w;
        }
    }

    private static int floor(JavaClass type) {
        for (int floor = 0; floor < FLOORS.size(); floor++) {
            if (FLOORS.get(floor).stream().anyMatch(name -> home(type).equals("dev.sinew" + name))) {
                return floor;
            }
        }
        return -1;
    }

    private static Stream<JavaClass> api() {
        return CORE.stream().filter(ArchitectureTest::isApi);
    }

    private static boolean isApi(JavaClass type) {
        return isOpen(type)
                && !isInternal(type)
                && type.getEnclosingClass().stream().allMatch(ArchitectureTest::isOpen);
    }

    private static boolean isOpen(HasModifiers part) {
        return part.getModifiers().contains(JavaModifier.PUBLIC)
                || part.getModifiers().contains(JavaModifier.PROTECTED);
    }

    private static boolean isInternal(JavaClass type) {
        return isInternal(type.getPackage())
                || type.isAnnotatedWith(Internal.class)
                || type.getEnclosingClass().filter(ArchitectureTest::isInternal).isPresent();
    }

    private static boolean isInternal(JavaPackage pack) {
        return pack.getName().matches("dev\\.sinew.*\\.internal") || pack.isAnnotatedWith(Internal.class);
    }

    private static boolean crossesHighestFloor(JavaClass from, JavaClass to) {
        return floor(to) == FLOORS.size() - 1 && !home(from).equals(home(to));
    }

    /** The top-level packages that use a class, directly or through other classes of its own top-level package. */
    private static Set<String> featuresUsing(JavaClass piece) {
        Deque<JavaClass> pending = new ArrayDeque<>(List.of(piece));
        Set<JavaClass> users = new HashSet<>();
        while (!pending.isEmpty()) {
            for (Dependency use : pending.pop().getDirectDependenciesToSelf()) {
                JavaClass user = use.getOriginClass();
                if (users.add(user) && home(user).equals(home(piece))) {
                    pending.push(user);
                }
            }
        }
        return users.stream().map(user -> home(user).replace("dev.sinew.", "")).collect(Collectors.toSet());
    }

    /** The top-level package that a class is part of. */
    private static String home(JavaClass type) {
        return HOMES.computeIfAbsent(
                type.getPackageName(),
                name -> name.replaceFirst("^dev\\.sinew\\.internal$", "dev.sinew")
                        .replaceFirst("^(dev\\.sinew\\.\\w+)\\..*", "$1"));
    }

    private static List<String> inexactCalls(JavaClasses classes) {
        return calls(classes)
                .filter(ArchitectureTest::reachesInexactMath)
                .map(JavaCodeUnitAccess::getDescription)
                .toList();
    }

    private static boolean reachesInexactMath(JavaCodeUnitAccess<?> first) {
        Deque<JavaCodeUnitAccess<?>> pending = new ArrayDeque<>(List.of(first));
        Set<String> seen = new HashSet<>();
        while (!pending.isEmpty()) {
            JavaCodeUnitAccess<?> call = pending.pop();
            String target = call.getTarget().getFullName();
            if (target.matches(INEXACT)) {
                return true;
            }
            if (target.startsWith("org.joml.") && seen.add(target)) {
                Joml.bodies(call).flatMap(ArchitectureTest::calls).forEach(pending::push);
            }
        }
        return false;
    }

    private static Stream<JavaCodeUnitAccess<?>> calls(JavaClasses classes) {
        return classes.stream().flatMap(type -> type.getCodeUnits().stream()).flatMap(ArchitectureTest::calls);
    }

    private static Stream<JavaCodeUnitAccess<?>> calls(JavaCodeUnit unit) {
        return Stream.concat(unit.getCallsFromSelf().stream(), unit.getCodeUnitReferencesFromSelf().stream());
    }

    private static final class Joml {
        private static final JavaClasses CLASSES = new ClassFileImporter().importPackages("org.joml");

        /** The code that a call may run: for a read-only view such as Vector3fc, that of the classes behind it. */
        static Stream<JavaCodeUnit> bodies(JavaCodeUnitAccess<?> call) {
            JavaClass owner = CLASSES.get(call.getTargetOwner().getName());
            String signature =
                    call.getTarget().getFullName().substring(owner.getName().length());
            return Stream.concat(owner.getClassHierarchy().stream(), owner.getAllSubclasses().stream())
                    .flatMap(type -> type.getCodeUnits().stream())
                    .filter(unit -> unit.getFullName().endsWith(signature));
        }
    }
}
