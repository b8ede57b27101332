package dev.sinew.render;

import dev.sinew.ground.Ground;
import dev.sinew.ground.PlaneGround;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.mesh.SkinnedMesh;
import dev.sinew.rig.Rig;
import dev.sinew.skeleton.Pose;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** One character at some moments, with its figure and floor, in its own scene. Threads may share it once it is made. */
final class Actor {
    /** Targets and floors farther than this many figure sizes from the figure are not kept in view. */
    private static final float NEAR = 0.9f;
    /** How far joints may be under height 0, in figure sizes, for that to be the floor of a skeleton. */
    private static final float DEEPEST_SKELETON = 0.06f;
    /** The same for a mesh, whose sinking is worth showing. A model centred on the origin is twice as deep. */
    private static final float DEEPEST_MESH = 0.25f;

    private static final int MESH_OUTLINE_POINTS = 600;

    final Rig rig;
    final List<Moment> moments;
    final @Nullable Surface surface;
    final Figure figure;
    final Floor floor;
    final @Nullable Humanoid body;

    Actor(Rig rig, List<Moment> moments, @Nullable Surface surface) {
        this.rig = rig;
        this.moments = moments;
        this.surface = surface;
        figure = Figures.of(rig);
        body = rig.humanoid().orElse(null);
        Ground ground = rig.ground();
        floor = new Floor(ground != null ? ground : levelFloor(), figure.up, figure.size);
    }

    void draw(Pose pose, Shapes shapes) {
        if (surface != null) {
            surface.draw(pose, shapes);
        } else {
            figure.draw(pose, false, shapes);
        }
    }

    /** The level unit vector along which the figure mostly faces. */
    Vector3f ahead() {
        Vector3f ahead = figure.forward.mul(1e-3f, new Vector3f());
        moments.stream()
                .map(moment -> figure.facing(moment.before()))
                .filter(Vector3f::isFinite)
                .forEach(ahead::add);
        return ahead.fma(-ahead.dot(figure.up), figure.up).normalize();
    }

    /** The floor under the hips, or whatever the figure starts from. */
    Vector3f standpoint(int moment) {
        Vector3f root =
                figure.outline(moments.get(moment).after()).stream().findFirst().orElseGet(Vector3f::new);
        return Objects.requireNonNullElse(floor.under(root), root);
    }

    /** How far it reaches above the floor at its tallest, mesh and all. */
    float height() {
        float height = 0;
        for (int moment = 0; moment < moments.size(); moment++) {
            Pose pose = moments.get(moment).after();
            float ground = standpoint(moment).dot(figure.up);
            for (Vector3f point : surface != null ? meshOutline(pose) : figure.outline(pose)) {
                height = Math.max(height, point.dot(figure.up) - ground);
            }
        }
        return height > 0 ? height : figure.size;
    }

    /** The points that a view of the whole character must hold: its body, and the targets and floor near it. */
    List<Vector3f> outline(int index) {
        Moment moment = moments.get(index);
        List<Vector3f> own = figure.outline(moment.after());
        own.addAll(figure.outline(moment.before()));
        own.addAll(meshOutline(moment.after()));
        if (own.isEmpty()) {
            own.add(new Vector3f());
        }
        List<Vector3f> points = new ArrayList<>();
        moment.targets().forEach(target -> points.add(new Vector3f(target.position())));
        points.add(standpoint(index));
        points.removeIf(point -> own.stream().allMatch(part -> part.distance(point) > NEAR * figure.size));
        points.addAll(own);
        return points;
    }

    /** Some vertices of the character's own meshes, which may be far bulkier than its skeleton. */
    private List<Vector3f> meshOutline(Pose pose) {
        List<Vector3f> points = new ArrayList<>();
        if (surface != null) {
            SkinnedMesh mesh = surface.mesh;
            for (int i = 0; i < mesh.vertexCount(); i += 1 + mesh.vertexCount() / MESH_OUTLINE_POINTS) {
                if (surface.shows(i) && (!surface.isRigid(i) || figure.carries(mesh.mainJoint(i)))) {
                    points.add(mesh.position(i, pose, new Vector3f()));
                }
            }
        }
        points.removeIf(point -> !point.isFinite());
        return points;
    }

    /** At height 0, unless the figure plainly does not stand there. */
    private Ground levelFloor() {
        float lowest = (float) moments.stream()
                .flatMap(moment -> figure.outline(moment.before()).stream())
                .mapToDouble(point -> point.dot(figure.up))
                .min()
                .orElse(0);
        float deepest = surface != null ? DEEPEST_MESH : DEEPEST_SKELETON;
        boolean standsOnZero = lowest > -deepest * figure.size && lowest < NEAR * figure.size;
        float height = standsOnZero ? 0 : lowest - 0.03f * figure.size;
        return new PlaneGround(figure.up.mul(height, new Vector3f()), figure.up);
    }
}
