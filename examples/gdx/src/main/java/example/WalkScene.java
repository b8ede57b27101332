package example;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.VertexAttributes;
import com.badlogic.gdx.graphics.g3d.Material;
import com.badlogic.gdx.graphics.g3d.Model;
import com.badlogic.gdx.graphics.g3d.ModelInstance;
import com.badlogic.gdx.graphics.g3d.attributes.ColorAttribute;
import com.badlogic.gdx.graphics.g3d.utils.AnimationController;
import com.badlogic.gdx.graphics.g3d.utils.ModelBuilder;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.Disposable;
import dev.sinew.feet.Stride;
import dev.sinew.gdx.GdxModels;
import dev.sinew.gdx.IkController;
import dev.sinew.gdx.SceneGround;
import dev.sinew.ground.Ground;
import dev.sinew.ground.GroundHit;
import dev.sinew.ground.HeightfieldGround;
import dev.sinew.ground.MovingGround;
import dev.sinew.hand.HandPose;
import dev.sinew.hand.HandShape;
import dev.sinew.io.Mannequin;
import dev.sinew.io.RigFiles;
import dev.sinew.limb.LimbIk;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * A character climbs stairs, goes down a slope and stops to dance on a moving platform. It looks at a ball, holds a
 * torch and lets go; then it starts again.
 */
final class WalkScene implements Disposable {
    static final float LET_GO_AT = 5;

    private static final float START_AGAIN_AT = 12;
    private static final float PLATFORM_AT = 8, PLATFORM_REACH = 1.2f;
    /** In radians: the slope that falls 0.85 m in 2.2 m. */
    private static final float SLOPE = 0.369f;

    private static final Vector3f DOWN = new Vector3f(0, -1, 0);
    private static final long LIT = VertexAttributes.Usage.Position | VertexAttributes.Usage.Normal;

    final Array<ModelInstance> instances = new Array<>();
    final ModelInstance character;
    final ModelInstance ball;
    final ModelInstance torch;
    final IkController ik;

    private final ModelBuilder builder = new ModelBuilder();
    private final AnimationController animation;
    private final ModelInstance platform;
    private final MovingGround deck;
    private final Ground ground;
    private final Motion motion;
    private final LimbIk arm;
    private final HandPose fingers;
    private final GroundHit hit = new GroundHit();
    private final Vector3f above = new Vector3f();
    private final Vector3f sway = new Vector3f();
    private final Vector3 at = new Vector3();
    private float time;
    private float x;
    private float z;
    private float level;
    private float fallSpeed;

    WalkScene() {
        buildTerrain();
        ball = add(builder.createSphere(0.2f, 0.2f, 0.2f, 24, 16, paint(Color.SCARLET), LIT));
        torch = add(builder.createCylinder(0.036f, 0.4f, 0.036f, 12, paint(Color.ORANGE), LIT));
        // A game would call GdxModels.load(Gdx.files.internal("hero.glb")).
        character = add(GdxModels.of(Mannequin.model()));

        ik = new IkController(
                character, RigFiles.read(Gdx.files.internal("walker.rig.json").read(), "walker.rig.json"));
        platform = add(builder.createBox(2 * PLATFORM_REACH, 0.15f, 2 * PLATFORM_REACH, paint(Color.ROYAL), LIT));
        // An instance counts as still, so the feet get a ground that says how it moves.
        deck = new MovingGround(new HeightfieldGround(
                new Vector3f(-PLATFORM_REACH, 0.15f, PLATFORM_AT - PLATFORM_REACH),
                2 * PLATFORM_REACH,
                new float[2][2]));
        ground = Ground.join(
                new SceneGround(instances).ignore(ball).ignore(torch).ignore(platform), deck);
        ik.rig().ground(ground);
        ik.bind("ball", ball);
        ik.bindOriented("torch", torch.transform);
        arm = ik.rig().component("arm", LimbIk.class);
        fingers = ik.rig().component("fingers", HandPose.class);

        animation = new AnimationController(character);
        animation.setAnimation("idle", -1);
        motion = new Motion(
                ik.body(),
                ik.toClip(character.getAnimation("idle")),
                ik.toClip(character.getAnimation("walk")),
                ik.rig().component("stride", Stride.class));
        ik.source(motion);
    }

    void update(float dt) {
        time += dt;
        if (time > START_AGAIN_AT) {
            time = x = z = level = fallSpeed = 0;
            motion.restart();
            arm.grab(0);
            fingers.shape(HandShape.GRIP);
            ik.rig().reset();
        }
        z += Motion.speed(time) * dt;
        float swayed = 0.3f * MathUtils.sin(1.5f * time) - sway.x;
        deck.moveTo(sway.add(swayed, 0, 0), new Quaternionf(), dt);
        platform.transform.setToTranslation(sway.x, 0.075f, PLATFORM_AT);
        x += Math.abs(z - PLATFORM_AT) < PLATFORM_REACH ? swayed : 0;
        level += (heightAt(x, z) - level) * Math.min(1, 8 * dt);
        character.transform.setToTranslation(x, level, z);
        ball.transform.setToTranslation(
                MathUtils.sin(time), level + 1.7f + 0.4f * MathUtils.sin(1.7f * time), z + 1.2f);
        if (time < LET_GO_AT) {
            torch.transform.setToTranslation(-0.22f, level + 1.15f, z + 0.34f);
        } else {
            drop(dt);
        }

        ik.update(animation, dt);
    }

    float heightAt(float x, float z) {
        return ground.raycast(above.set(x, 2, z), DOWN, 4, Ground.ALL_LAYERS, hit) ? 2 - hit.distance() : 0;
    }

    @Override
    public void dispose() {
        Stream.of(instances.toArray(ModelInstance[]::new))
                .map(instance -> instance.model)
                .distinct()
                .forEach(Model::dispose);
    }

    private void drop(float dt) {
        if (arm.isHolding()) {
            arm.letGo(0.5f);
            fingers.shape(HandShape.RELAXED);
        }
        torch.transform.getTranslation(at);
        if (at.y > heightAt(at.x, at.z) + 0.06f) {
            fallSpeed += 9.8f * dt;
            torch.transform
                    .trn(-0.6f * dt, -fallSpeed * dt, Mannequin.WALK_SPEED * dt)
                    .rotateRad(Vector3.Z, 3 * dt);
        }
    }

    private void buildTerrain() {
        add(builder.createBox(60, 1, 60, paint(new Color(0.45f, 0.56f, 0.36f, 1)), LIT))
                .transform
                .trn(0, -0.5f, 0);
        Material stone = paint(new Color(0.6f, 0.58f, 0.55f, 1));
        for (int step = 0; step < 5; step++) {
            float length = 2.5f - 0.3f * step;
            add(builder.createBox(2, 0.17f, length, stone, LIT))
                    .transform
                    .trn(0, 0.085f + 0.17f * step, 4 - length / 2);
        }
        add(builder.createBox(2, 0.1f, 2.36f, stone, LIT))
                .transform
                .translate(0, 0.378f, 5.082f)
                .rotateRad(Vector3.X, SLOPE);
    }

    private ModelInstance add(Model model) {
        instances.add(new ModelInstance(model));
        return instances.peek();
    }

    private static Material paint(Color colour) {
        return new Material(ColorAttribute.createDiffuse(colour));
    }
}
