package dev.sinew.io.feet;

import dev.sinew.clip.Clip;
import dev.sinew.clip.ClipRecorder;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.Player;
import dev.sinew.feet.FootPlacement;
import dev.sinew.feet.Stride;
import dev.sinew.ground.Ground;
import dev.sinew.ground.GroundHit;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.io.Mannequin;
import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.legs.Legs;
import dev.sinew.legs.contact.ClipGait;
import dev.sinew.math.Scalars;
import dev.sinew.mesh.SkinnedMesh;
import dev.sinew.retarget.Retargeter;
import dev.sinew.rig.Rig;
import dev.sinew.shape.BodyShape;
import dev.sinew.skeleton.Pose;
import dev.sinew.testing.RealData;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** A real character under a character controller, which plays a clip on the spot and goes along +Z. */
final class Runner {
    /** How the controller's height follows the ground. */
    enum Capsule {
        /** On the highest ground within its radius. */
        INSTANT,
        /** The same, trailed with a half-life of 0.1 s. */
        SMOOTHED,
        /** On the ground under its middle, as a bake has it. */
        BAKED
    }

    /** A character with a clip on the spot. */
    record Actor(
            String name,
            Model model,
            Humanoid body,
            BodyShape shape,
            Clip clip,
            List<List<Integer>> shoes,
            float speed,
            int cycles) {
        static Actor of(String file, String clipName) {
            Model model =
                    file.equals("mannequin") ? Mannequin.model() : Models.read(RealData.file("characters/" + file));
            return of(
                    file.replaceAll("[/.].*", "") + " " + clipName,
                    model,
                    clipName.equals("0") ? model.clips().get(0) : model.clip(clipName));
        }

        static Actor of(String name, Model model, Clip clip) {
            Humanoid body = Humanoid.detect(model.skeleton());
            SkinnedMesh mesh = model.mesh();
            List<List<Integer>> shoes = FEET.stream()
                    .map(body::joint)
                    .map(foot -> IntStream.range(0, mesh.vertexCount())
                            .filter(vertex -> foot == mesh.mainJoint(vertex)
                                    || model.skeleton().isAncestor(foot, mesh.mainJoint(vertex)))
                            .boxed()
                            .toList())
                    .toList();
            ClipGait gait = ClipGait.of(Legs.of(body), clip);
            float speed = gait.velocity().length() / body.legLength();
            return new Actor(name, model, body, BodyShape.fit(body, mesh), clip, shoes, speed, gait.cycles());
        }

        /** Another character, to which this clip is retargeted. */
        Actor on(String file) {
            Model other = Models.read(RealData.file("characters/" + file));
            Retargeter retargeter = Retargeter.of(body, Humanoid.detect(other.skeleton()));
            KeyTimes times = KeyTimes.spanning(clip.duration(), 1.0 / 60);
            ClipRecorder recorder = new ClipRecorder(other.skeleton(), times);
            Pose from = new Pose(model.skeleton()), to = new Pose(other.skeleton());
            retargeter.contacts(false);
            for (float time : times.toArray()) {
                recorder.add(retargeter.retarget(clip.sample(time, from), 1f / 60, to));
            }
            return of(file.replaceAll("[/.].*", "") + " " + clip.name(), other, recorder.build(clip.name()));
        }

        @Override
        public String toString() {
            return name;
        }
    }

    /** Ground whose height depends on Z alone. It is level before {@code start} and after {@code length} more. */
    record Course(float start, float length, float grade, float tread) implements Ground {
        float height(float z) {
            float run = Scalars.clamp(z - start, 0, length);
            return grade * (tread > 0 ? tread * (float) Math.ceil(run / tread - 1e-5) : run);
        }

        /** How far a point is from the nearest way out; 0 outside. */
        float depth(Vector3fc point) {
            float depth = Math.max(0, height(point.z()) - point.y());
            float way = Math.min(depth, tread) / 16;
            for (int i = 1; i <= 16 && way > 0; i++) {
                float above = Math.max(0, height(point.z() - Math.signum(grade) * i * way) - point.y());
                depth = Math.min(depth, (float) Math.hypot(i * way, above));
            }
            return tread > 0 ? depth : depth / (float) Math.hypot(1, grade);
        }

        @Override
        public boolean raycast(Vector3fc origin, Vector3fc direction, float maxDistance, int layers, GroundHit dest) {
            float drop = origin.y() - height(origin.z());
            boolean sloped = tread == 0 && origin.z() > start && origin.z() < start + length;
            return drop >= 0 && drop <= maxDistance && dest.set(drop, 0, 1, sloped ? -grade : 0) != null;
        }
    }

    static final List<Slot> FEET = List.of(Slot.LEFT_FOOT, Slot.RIGHT_FOOT);
    static final Course FLAT = new Course(0, 0, 0, 0);
    /** In metres: the leg of a person, to which courses and speeds are scaled. */
    static final float LEG = 0.84f;

    final Actor actor;
    final Rig rig;
    final FootPlacement feet;
    final Player player;
    final Pose animated, solved;
    final float leg;
    final Vector3f position = new Vector3f();
    /** Radians by which the character faces to the left of +Z. */
    float facing;

    Stride stride;

    private final Course course;
    private final float ownFacing;

    Runner(Actor actor, Course course, boolean lock) {
        this.actor = actor;
        this.course = course;
        rig = new Rig(actor.body).shape(actor.shape).ground(course);
        feet = rig.add(new FootPlacement().lock(lock));
        player = new Player(actor.clip);
        animated = new Pose(rig.skeleton());
        solved = new Pose(rig.skeleton());
        leg = actor.body.legLength();
        Vector3f forward = actor.body.forward(new Vector3f());
        ownFacing = (float) Math.atan2(forward.x, forward.z);
    }

    Runner withStride() {
        stride = rig.add(new Stride());
        return this;
    }

    /** Goes on at a speed in legs a second, and solves. */
    void move(float speed, Capsule capsule, float dt) {
        position.z += speed * leg * dt;
        float radius = capsule == Capsule.BAKED ? 0 : 0.3f * leg;
        float ground = Math.max(course.height(position.z - radius), course.height(position.z + radius));
        position.y = capsule == Capsule.SMOOTHED ? Scalars.lerp(ground, position.y, Scalars.decay(0.1f, dt)) : ground;
        solve(dt);
    }

    void solve(float dt) {
        rig.place(position, new Quaternionf().rotationY(facing - ownFacing));
        rig.solve(player.advance(dt, animated), dt, solved);
    }

    /** In the world. */
    Vector3f at(Slot slot) {
        return toWorld(solved.modelPosition(actor.body.joint(slot), new Vector3f()));
    }

    Vector3f toWorld(Vector3f point) {
        return rig.placement().pointToWorld(point, point);
    }

    /** In legs: how deep the skin of a shoe is in the ground. */
    float shoeDepth() {
        SkinnedMesh mesh = actor.model.mesh();
        Vector3f point = new Vector3f();
        float depth = 0;
        for (List<Integer> shoe : actor.shoes) {
            for (int vertex : shoe) {
                depth = Math.max(depth, course.depth(toWorld(mesh.position(vertex, solved, point))));
            }
        }
        return depth / leg;
    }
}
