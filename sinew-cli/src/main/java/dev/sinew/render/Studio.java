package dev.sinew.render;

import java.awt.BasicStroke;
import java.awt.Graphics2D;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.joml.Vector4f;
import org.jspecify.annotations.Nullable;

/** Sets up the cameras for some moments of a bake, and draws the panels of any of them. */
final class Studio {
    /** Angles are in degrees. */
    record Options(boolean guides, List<Double> yaws, double pitch, int height) {}

    /** Which pose of which character a panel shows. */
    private enum Role {
        BESIDE,
        BEFORE,
        AFTER
    }

    private final Actor main;
    private final @Nullable Actor beside;
    private final List<Shot> shots;
    private final Options options;
    /** For each shot, one for each yaw. */
    private final List<List<Camera>> cameras;

    Studio(Actor main, @Nullable Actor beside, List<Shot> shots, Options options) {
        this.main = main;
        this.beside = beside;
        this.shots = shots;
        this.options = options;
        int widest = cameras(0).stream()
                .flatMap(List::stream)
                .mapToInt(camera -> camera.width)
                .max()
                .orElseThrow();
        cameras = cameras(widest);
    }

    /** Meshes cannot be seen through, so the poses before and after get a panel each. */
    private boolean drawsPairs() {
        return !main.rig.components().isEmpty() && main.surface != null;
    }

    boolean drawsGhost() {
        return !main.rig.components().isEmpty() && main.surface == null;
    }

    /** Whether what has sunk into the floor shows through it. A rig's own ground may hide what merely lies behind it. */
    boolean showsSinking(Actor actor) {
        return options.guides() && actor.surface != null && actor.rig.ground() == null;
    }

    /** How many pixels the panels of one moment have. */
    long pixels() {
        return (long) shots.size()
                * options.yaws().size()
                * roles().size()
                * cameras.get(0).get(0).width
                * options.height();
    }

    /** A row for each shot, with each yaw's panels side by side. Threads may draw different moments at once. */
    List<List<BufferedImage>> panels(int moment) {
        List<List<BufferedImage>> rows = new ArrayList<>();
        for (int shot = 0; shot < shots.size(); shot++) {
            List<BufferedImage> row = new ArrayList<>();
            for (Camera camera : cameras.get(shot)) {
                for (Role role : roles()) {
                    row.add(panel(moment, shots.get(shot), camera, role));
                }
            }
            rows.add(row);
        }
        return rows;
    }

    private List<Role> roles() {
        return Arrays.stream(Role.values())
                .filter(role -> role == Role.AFTER || (role == Role.BESIDE ? beside != null : drawsPairs()))
                .toList();
    }

    private BufferedImage panel(int moment, Shot shot, Camera camera, Role role) {
        Actor actor = role == Role.BESIDE ? Objects.requireNonNull(beside) : main;
        Matrix4fc toMain = role == Role.BESIDE ? shot.besideToMain.get(moment) : new Matrix4f();
        Moment now = actor.moments.get(moment);
        Vector3fc centre = camera.centre(moment);
        Shapes solids = new Shapes(), ghosts = new Shapes(), glassFloor = new Shapes();
        actor.draw(role == Role.BEFORE ? now.before() : now.after(), solids);
        if (role == Role.AFTER && drawsGhost()) {
            actor.figure.draw(now.before(), true, ghosts);
        }
        if (options.guides()) {
            actor.floor.draw(
                    toMain.invert(new Matrix4f()).transformPosition(centre, new Vector3f()),
                    camera.reach / toMain.getScale(new Vector3f()).x,
                    showsSinking(actor) ? glassFloor : solids);
        }
        if (role == Role.BESIDE) {
            solids.transform(toMain);
            glassFloor.transform(toMain);
        }
        BufferedImage image = new Shader(camera, centre, solids, ghosts, glassFloor).image();
        Graphics2D canvas = Sheet.canvas(image);
        if (options.guides()) {
            markTargets(canvas, now.targets(), camera, centre);
        }
        new StrokeFont(label(role, now), 12).draw(canvas, 12, 24, Palette.INK, Palette.BACKGROUND);
        new StrokeFont(shot.name, 10).draw(canvas, 12, camera.height - 12, Palette.INK, Palette.BACKGROUND);
        canvas.dispose();
        return image;
    }

    private String label(Role role, Moment now) {
        String who = switch (role) {
            case BESIDE -> "Source  ";
            case BEFORE -> "Before  ";
            case AFTER -> drawsPairs() ? "After  " : beside != null ? "Result  " : "";
        };
        return String.format(Locale.ROOT, "%s%.2f s", who, now.time());
    }

    /** A ring on each target. One that is out of view gets a line at the edge, which points to it. */
    private static void markTargets(Graphics2D canvas, List<Moment.Marker> targets, Camera camera, Vector3fc centre) {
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

    private List<List<Camera>> cameras(int width) {
        Figure figure = main.figure;
        return shots.stream()
                .map(shot -> options.yaws().stream()
                        .map(yaw -> new Camera(shot, figure.up, towardsEye(yaw), figure.size, width, options.height()))
                        .toList())
                .toList();
    }

    /** Yaw is measured from the way that the figure mostly faces. */
    private Vector3f towardsEye(double yawDegrees) {
        double yaw = Math.toRadians(yawDegrees), pitch = Math.toRadians(options.pitch());
        Vector3f ahead = main.ahead(), left = main.figure.up.cross(ahead, new Vector3f());
        return ahead.mul((float) Math.cos(yaw))
                .fma((float) Math.sin(yaw), left)
                .mul((float) Math.cos(pitch))
                .fma((float) Math.sin(pitch), main.figure.up);
    }
}
