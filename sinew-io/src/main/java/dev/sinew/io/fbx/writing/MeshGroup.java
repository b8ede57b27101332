package dev.sinew.io.fbx.writing;

import dev.sinew.io.appearance.Appearance;
import dev.sinew.io.appearance.Material;
import dev.sinew.io.appearance.MorphTarget;
import dev.sinew.io.format.Contents;
import dev.sinew.mesh.MeshPart;
import dev.sinew.mesh.SkinnedMesh;
import dev.sinew.skeleton.Skin;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * The parts that become one FBX mesh, with a material each.
 *
 * @param joint the one that they hang on
 * @param skin null if they are rigid
 */
record MeshGroup(SkinnedMesh mesh, int joint, @Nullable Skin skin, List<Member> members) {
    record Member(MeshPart part, Appearance appearance, List<MorphTarget> targets) {}

    private record Key(int joint, @Nullable Skin skin) {}

    static List<MeshGroup> all(Contents contents, Consumer<String> warnings) {
        SkinnedMesh mesh = contents.original().mesh(contents.skeleton());
        List<Appearance> appearances = contents.original().appearances(warnings);
        Map<Integer, List<MorphTarget>> targets =
                contents.original().morphTargets().stream().collect(Collectors.groupingBy(MorphTarget::part));
        Map<Key, MeshGroup> groups = new LinkedHashMap<>();
        for (int index = 0; index < mesh.parts().size(); index++) {
            MeshPart part = mesh.parts().get(index);
            if (part.triangles().length > 0) {
                groups.computeIfAbsent(
                                new Key(appearances.get(index).node(), part.isRigid() ? null : part.skin()),
                                key -> new MeshGroup(mesh, key.joint, key.skin, new ArrayList<>()))
                        .members
                        .add(new Member(part, appearances.get(index), targets.getOrDefault(index, List.of())));
            }
        }
        return List.copyOf(groups.values());
    }

    /** The values of all the members' vertices, in order. A member that has none gets {@code otherwise}. */
    double[] join(int width, double otherwise, Function<Member, float[]> values) {
        DoubleStream.Builder all = DoubleStream.builder();
        for (Member member : members) {
            float[] own = values.apply(member);
            for (int i = 0; i < width * member.part.vertexCount(); i++) {
                all.add(own.length == 0 ? otherwise : own[i]);
            }
        }
        return all.build().toArray();
    }

    List<Material> materials() {
        return members.stream()
                .map(member -> member.appearance.material())
                .distinct()
                .toList();
    }

    boolean anyHas(Function<Appearance, float[]> values) {
        return members.stream().anyMatch(member -> values.apply(member.appearance).length > 0);
    }
}
