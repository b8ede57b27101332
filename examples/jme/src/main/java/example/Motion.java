package example;

import dev.sinew.clip.Clip;
import dev.sinew.clip.InertialBlend;
import dev.sinew.clip.PoseSource;
import dev.sinew.feet.Stride;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.io.Mannequin;
import dev.sinew.motion.BlendSpace;
import dev.sinew.procedural.Dancer;
import dev.sinew.skeleton.Pose;

/** The character's animation: it walks, slows to a stop, and then dances over the idle that the engine plays. */
final class Motion implements PoseSource {
    private static final float SLOWS_AT = 6.2f, STOPS_AT = 7.2f, DANCES_AT = 7.8f;

    private final BlendSpace gait;
    private final Dancer dancer;
    private final InertialBlend inertia;
    private final Stride stride;
    private float time;
    private boolean dancing;

    Motion(Humanoid body, Clip idle, Clip walk, Stride stride) {
        gait = BlendSpace.of(body, idle, walk);
        dancer = Dancer.of(body);
        inertia = new InertialBlend(body.skeleton());
        this.stride = stride;
    }

    /** The speed that the game wants at a time, in metres a second. */
    static float speed(float time) {
        return Mannequin.WALK_SPEED * Math.max(0, Math.min(1, (STOPS_AT - time) / (STOPS_AT - SLOWS_AT)));
    }

    void restart() {
        time = 0;
        dancing = false;
        inertia.reset();
    }

    @Override
    public void advance(float dt, Pose pose) {
        time += dt;
        if (time > DANCES_AT && !dancing) {
            dancing = true;
            inertia.start(0.5f);
        }
        if (dancing) {
            dancer.dance(pose, time - DANCES_AT, pose);
        } else {
            // The blend space keeps pace with the speed, and the stride asks for quicker steps on stairs.
            gait.speed(speed(time)).rate(stride.climbRate()).advance(dt, pose);
            stride.playedAt(stride.climbRate());
        }
        inertia.apply(dt, pose);
    }
}
