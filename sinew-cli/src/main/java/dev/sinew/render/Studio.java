package dev.sinew.render;

import dev.sinew.ground.Ground;
import dev.sinew.ground.PlaneGround;
import dev.sinew.io.Meshes;
import dev.sinew.rig.Rig;
import dev.sinew.skeleton.Pose;
import java.awt.BasicStroke;
import java.awt.Graphics2D;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.joml.Vector4f;
import org.jspecify.annotations.Nullable;

/** Sets up figure, floor and camera for some moments of a bake, and draws a panel for any of them. */
final class Studio {
    /** Targets and floors farther than this many figure sizes from the figure are not kept in view. */
    private static final float NEAR = 0.9f;

    private static final int MESH_OUTLINE_POINTS = 600;

    record Options(@Nullable Meshes meshes, boolean guides, double yaw, double pitch, int height) {}

    private final List<Moment> moments;
    private final Options options;
    private final boolean rigged;
    private final Figure figure;
    private final Floor floor;
    private final Camera camera;

    Studio(Rig rig, List<Moment> moments, Options options) {
        this.moments = moments;
        this.options = options;
        rigged = !rig.components().isEmpty();
        figure = Figures.of(rig);
        Ground ground = rig.ground();
        floor = new Floor(ground != null ? ground : levelFloor(), figure.up, figure.size);
        List<Camera.Subject> subjects = moments.stream().map(this::subject).toList();
        camera = new Camera(subjects, figure.up, towardsEye(), figure.size, options.height());
    }

    /** Meshes cannot be seen through, so the poses before and after get a panel each. */
    boolean drawsPairs() {
        return rigged && options.meshes() != null;
    }

    boolean drawsGhost() {
        return rigged && options.meshes() == null;
    }

    /** Threads may draw different moments at once. */
    List<BufferedImage> panels(int moment) {
        Moment now = moments.get(moment);
        String time = String.format(Locale.ROOT, "%.2f s", now.time());
        return drawsPairs()
                ? List.of(panel(moment, now.before(), "Before  " + time), panel(moment, now.after(), "After  " + time))
                : List.of(panel(moment, now.after(), time));
    }

    private BufferedImage panel(int moment, Pose pose, String label) {
        Vector3fc centre = camera.centre(moment);
        Shapes solids = new Shapes(), ghosts = new Shapes();
        Meshes meshes = options.meshes();
        if (meshes != null) {
            solids.meshes(meshes, meshes.in(pose));
        } else {
            figure.draw(pose, false, solids);
        }
        if (drawsGhost()) {
            figure.draw(moments.get(moment).before(), true, ghosts);
        }
        if (options.guides()) {
            floor.draw(centre, camera.reach, solids);
        }
        BufferedImage image = new Shader(camera, centre, solids, ghosts).image();
        Graphics2D canvas = Sheet.canvas(image);
        if (options.guides()) {
            markTargets(canvas, moments.get(moment).targets(), centre);
        }
        new StrokeFont(label, 12).draw(canvas, 12, 24, Palette.INK, Palette.BACKGROUND);
        canvas.dispose();
        return image;
    }

    /** A ring on each target. One that is out of view gets a line at the edge, which points to it. */
    private void markTargets(Graphics2D canvas, List<Moment.Marker> targets, Vector3fc centre) {
        List<Rectangle2D> taken = new ArrayList<>();
        for (Moment.Marker target : targets) {
            Vector4f at = new Vector4f(target.position(), 1).mul(camera.projection(centre));
            float midX = camera.width / 2f, midY = camera.height / 2f;
            float dx = at.x - midX * at.w, dy = at.y - midY * at.w;
            float edge = Math.max(Math.abs(dx) / (midX - 10), Math.abs(dy) / (midY - 10));
            float scale = 1 / Math.max(Float.MIN_NORMAL, Math.max(edge, at.w));
            float x = midX + dx * scale, y = midY + dy * scale;
            canvas.setColor(Palette.TARGET);
            canvas.setStroke(new BasicStroke(2));
            if (edge > at.w) {
                float back = 18 / (float) Math.hypot(dx, dy);
                canvas.draw(new Line2D.Float(x, y, x - dx * back, y - dy * back));
            } else {
                canvas.draw(new Ellipse2D.Float(x - 7, y - 7, 14, 14));
            }
            canvas.fill(new Ellipse2D.Float(x - 2.5f, y - 2.5f, 5, 5));
            StrokeFont name = new StrokeFont(target.name(), 8);
            boolean toTheRight = x > midX ? x + 12 + name.width() < camera.width : x - 12 - name.width() < 0;
            float left = toTheRight ? x + 12 : x - 12 - name.width();
            Rectangle2D box = new Rectangle2D.Float(left, y - 7, name.width(), 14);
            if (taken.stream().noneMatch(box::intersects)) {
                taken.add(box);
                name.draw(canvas, left, y + 4, Palette.TARGET, Palette.BACKGROUND);
            }
        }
    }

    /** At height 0, unless the figure plainly does not stand there. */
    private Ground levelFloor() {
        float lowest = (float) moments.stream()
                .flatMap(moment -> figure.outline(moment.before()).stream())
                .mapToDouble(point -> point.dot(figure.up))
                .min()
                .orElse(0);
        boolean standsOnZero = lowest > -0.06f * figure.size && lowest < NEAR * figure.size;
        float height = standsOnZero ? 0 : lowest - 0.03f * figure.size;
        return new PlaneGround(figure.up.mul(height, new Vector3f()), figure.up);
    }

    private Camera.Subject subject(Moment moment) {
        List<Vector3f> body = figure.outline(moment.after());
        body.addAll(figure.outline(moment.before()));
        body.addAll(meshOutline(moment.after()));
        if (body.isEmpty()) {
            body.add(new Vector3f());
        }
        List<Vector3f> points = new ArrayList<>();
        moment.targets().forEach(target -> points.add(target.position()));
        Vector3f below = floor.under(body.get(0));
        if (below != null) {
            points.add(below);
        }
        points.removeIf(point -> body.stream().allMatch(part -> part.distance(point) > NEAR * figure.size));
        points.addAll(body);
        return new Camera.Subject(moment.time(), points);
    }

    /** Some vertices of the character's own meshes, which may be far bulkier than its skeleton. */
    private List<Vector3f> meshOutline(Pose pose) {
        List<Vector3f> points = new ArrayList<>();
        Meshes meshes = options.meshes();
        if (meshes != null) {
            float[] xyz = meshes.in(pose).positions();
            for (int i = 0; i < meshes.vertexCount(); i += 1 + meshes.vertexCount() / MESH_OUTLINE_POINTS) {
                if (meshes.joint(i) < 0 || figure.carries(meshes.joint(i))) {
                    points.add(new Vector3f(xyz[3 * i], xyz[3 * i + 1], xyz[3 * i + 2]));
                }
            }
        }
        points.removeIf(point -> !point.isFinite());
        return points;
    }

    /** Yaw is measured from the way that the figure mostly faces. */
    private Vector3f towardsEye() {
        Vector3f ahead = figure.forward.mul(1e-3f, new Vector3f());
        moments.stream()
                .map(moment -> figure.facing(moment.before()))
                .filter(Vector3f::isFinite)
                .forEach(ahead::add);
        ahead.fma(-ahead.dot(figure.up), figure.up).normalize();
        Vector3f left = figure.up.cross(ahead, new Vector3f());
        return ahead.mul((float) Math.cos(options.yaw()))
                .fma((float) Math.sin(options.yaw()), left)
                .mul((float) Math.cos(options.pitch()))
                .fma((float) Math.sin(options.pitch()), figure.up);
    }
}
