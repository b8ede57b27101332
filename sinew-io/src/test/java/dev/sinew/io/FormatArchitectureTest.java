package dev.sinew.io;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.sinew.io.format.Format;
import dev.sinew.io.format.Original;
import dev.sinew.io.internal.Formats;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each format is one implementation of one interface, and nothing outside it asks which format a model had. */
class FormatArchitectureTest {
    private static final JavaClasses IO = new ClassFileImporter()
            .importUrl(Model.class.getProtectionDomain().getCodeSource().getLocation());

    private static final List<String> FORMAT_PACKAGES = IO.get(Format.class).getAllSubclasses().stream()
            .map(JavaClass::getPackageName)
            .distinct()
            .toList();

    @Test
    void aFormatsPackageShowsOnlyItsFormatsAndOnlyTheListOfThemUsesIt() {
        assertThat(FORMAT_PACKAGES).contains("dev.sinew.io.bvh", "dev.sinew.io.gltf");
        for (String home : FORMAT_PACKAGES) {
            classes()
                    .that()
                    .resideInAPackage(home)
                    .and()
                    .arePublic()
                    .should()
                    .implement(Format.class)
                    .check(IO);
            noClasses()
                    .that()
                    .resideOutsideOfPackage(home + "..")
                    .and()
                    .doNotBelongToAnyOf(Formats.class)
                    .should()
                    .dependOnClassesThat()
                    .resideInAPackage(home + "..")
                    .check(IO);
        }
    }

    @Test
    void onlyItsOwnFormatAsksWhatKindOfOriginalAModelHas() {
        assertThat(IO.stream()
                        .flatMap(type -> type.getCodeUnits().stream())
                        .flatMap(unit -> unit.getInstanceofChecks().stream())
                        .filter(check -> check.getRawType().isAssignableTo(Original.class)))
                .isNotEmpty()
                .allSatisfy(check -> assertThat(check.getOwner().getOwner().getPackageName())
                        .isIn(FORMAT_PACKAGES)
                        .isEqualTo(check.getRawType().getPackageName()));
    }
}
