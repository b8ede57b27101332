package dev.sinew.feet;

import dev.sinew.ground.Ground;
import dev.sinew.ground.GroundHit;
import dev.sinew.math.Vectors;
import dev.sinew.rig.Placement;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Asks the world's ground what lies under or over a point of the clip's floor, and answers in model space. */
final class GroundProbe {
    /** In model space, of unit length. */
    final Vector3f up = new Vector3f();

    // The last answer. With no ground it is the clip's own floor.
    /** Above the clip's floor, in model units. */
    float height;

    final Vector3f normal = new Vector3f();

    private final Placement placement;
    private Ground ground = (origin, direction, maxDistance, layers, dest) -> false;
    private int layers;
    private float stepUp;
    private float stepDown;
    private float worldPerModel;
    private final Vector3f down = new Vector3f();
    private final Vector3f origin = new Vector3f();
    private final GroundHit hit = new GroundHit();

    GroundProbe(Placement placement, Vector3fc up) {
        this.placement = placement;
        this.up.set(up);
    }

    /** Starts a frame; false if the placement is not finite, or has no size. */
    boolean begin(Ground ground, int layers, float stepUp, float stepDown) {
        this.ground = ground;
        this.layers = layers;
        this.stepUp = stepUp;
        this.stepDown = stepDown;
        worldPerModel = placement.vectorToWorld(up, down).negate().length();
        return Vectors.normalize(down) && placement.pointToModel(down, origin).isFinite();
    }

    /** Heights below this, in model units, are rounding. */
    float noise() {
        return 1e-5f * (stepUp + stepDown);
    }

    /** Probes straight above and below a model-space point, and returns whether there is ground within a step. */
    boolean probe(Vector3fc point) {
        placement.pointToWorld(point.fma(-point.dot(up), up, origin).fma(stepUp, up), origin);
        boolean found = ground.raycast(origin, down, (stepUp + stepDown) * worldPerModel, layers, hit)
                && Float.isFinite(hit.distance());
        height = found ? stepUp - hit.distance() / worldPerModel : 0;
        if (Math.abs(height) < noise()) {
            height = 0;
        }
        if (!found || !Vectors.normalize(placement.normalToModel(hit.normal(), normal))) {
            normal.set(up);
        }
        normal.mul(normal.dot(up) < 0 ? -1 : 1);
        return found;
    }
}
