package dev.sinew.feet;

import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Keeps a {@link GroundProfile} along the way of something that moves. A scan costs some fifty rays on stairs, so one of
 * ground that stands still is used for as long as the way keeps to its line. All is in model space.
 */
final class GroundSurvey {
    /** In seconds: how long a scan is used, and so how late a change of the ground ahead may be noticed. */
    static final float LIFETIME = 0.25f;
    /** In leg lengths: how far the way may run beside the line, which is half a shoe's width. */
    private static final float ASIDE = 0.06f;
    /** The cosines of 5° and 0.5°: how far the way may turn from the line, and the character tip over. */
    private static final float TURNED = 0.9962f, TIPPED = 0.99996f;
    /** The share by which the character's size may change. */
    private static final float RESIZED = 0.01f;
    /** In leg lengths: ground that is further than this from the profile has changed. Less is a bump between its rays. */
    private static final float CHANGED = 2 * GroundProbe.LOWEST_STEP;

    final GroundProfile profile = new GroundProfile();
    /** The cosine of the angle between the profile's line and the direction that {@link #follow} was given. */
    float alignment;

    /** Whether the profile is of the last frame's way, and of ground that stands still. */
    private boolean kept;

    private float age;
    /** How far the scan reached each way from the profile's 0. */
    private float behind, ahead;
    /** Where the scan started, on the character's floor. */
    private final WorldMotion origin = new WorldMotion();
    /** In the world: a unit of the line, and of the way up. */
    private final Vector3f line = new Vector3f(), up = new Vector3f();

    private final Vector3f offset = new Vector3f();
    private final Vector3f scratch = new Vector3f();

    boolean isKept() {
        return kept;
    }

    /** Call it in any frame in which it is not followed or scanned. */
    void forget() {
        kept = false;
    }

    /**
     * Has a kept profile measure from the ground that was found at {@code start}, and returns whether it still serves
     * for that far behind and ahead along a unit direction.
     */
    boolean follow(GroundProbe probe, GroundSample start, Vector3fc direction, float back, float forth, float dt) {
        if (!kept) {
            return false;
        }
        age += dt;
        origin.wayTo(probe.placement, start.point, offset);
        float rise = offset.dot(probe.up);
        float along = offset.dot(probe.placement.vectorToModel(line, scratch));
        float aside = offset.fma(-rise, probe.up).fma(-along, scratch).length();
        alignment = scratch.dot(direction) / scratch.length();
        profile.shift(along, start.height - rise);
        boolean covers = along - back >= -behind && along + forth <= ahead;
        boolean onLine = aside < ASIDE * probe.legLength && alignment > TURNED;
        boolean sameGround =
                start.isStill() && Math.abs(profile.heightAt(0) - start.height) < CHANGED * probe.legLength;
        return age < LIFETIME && covers && onLine && sameGround && keepsSizeAndTilt(probe);
    }

    private boolean keepsSizeAndTilt(GroundProbe probe) {
        float size = probe.placement.vectorToModel(up, scratch).length();
        return Math.abs(size - 1) < RESIZED && scratch.dot(probe.up) > TIPPED * size;
    }

    /** Scans that far from {@code start}, and up to {@code spare} further ahead for the frames to come. */
    void scan(GroundProbe probe, GroundSample start, Vector3fc direction, float back, float forth, float spare) {
        float spacing = GroundScanner.SPACING * probe.legLength;
        behind = spacing * (float) Math.ceil(back / spacing);
        ahead = Scalars.clamp(
                spacing * (float) Math.ceil((forth + spare) / spacing),
                forth,
                Math.max(forth, GroundScanner.MAX_INTERVALS * spacing));
        kept = probe.scanner.scan(start, direction, back, Math.min(ahead, forth + spare), profile);
        age = 0;
        origin.moveTo(probe.placement, start.point.fma(-start.height, probe.up, offset), offset);
        probe.placement.vectorToWorld(direction, line);
        probe.placement.vectorToWorld(probe.up, up);
    }

    /** Whether the profile has a step within those distances, or half the spacing of its rays beyond. */
    boolean hasSteps(GroundProbe probe, float back, float forth) {
        float beyond = GroundScanner.SPACING * probe.legLength / 2;
        return profile.hasEdge(-back - beyond, forth + beyond);
    }

    void visitState(StateVisitor visitor) {
        kept = visitor.flag(kept);
        age = visitor.number(age);
        behind = visitor.number(behind);
        ahead = visitor.number(ahead);
        origin.visitState(visitor);
        visitor.vector(line);
        visitor.vector(up);
        profile.visitState(visitor);
    }
}
