package example;

import com.jme3.anim.AnimComposer;
import com.jme3.asset.AssetKey;
import com.jme3.asset.AssetManager;
import com.jme3.asset.ModelKey;
import com.jme3.material.Material;
import com.jme3.math.ColorRGBA;
import com.jme3.math.FastMath;
import com.jme3.math.Quaternion;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.scene.shape.Box;
import com.jme3.scene.shape.Cylinder;
import com.jme3.scene.shape.Sphere;
import dev.sinew.feet.Stride;
import dev.sinew.ground.Ground;
import dev.sinew.ground.GroundHit;
import dev.sinew.hand.HandPose;
import dev.sinew.hand.HandShape;
import dev.sinew.io.Mannequin;
import dev.sinew.io.Models;
import dev.sinew.io.RigFiles;
import dev.sinew.jme.IkControl;
import dev.sinew.jme.SceneGround;
import dev.sinew.limb.LimbIk;
import dev.sinew.rig.RigDefinition;
import java.io.ByteArrayInputStream;
import java.util.List;

/**
 * A character climbs stairs, goes down a slope and stops to dance on a moving platform. It looks at a ball, holds a
 * torch and lets go; then it starts again.
 */
final class WalkScene {
    static final float LET_GO_AT = 5;

    private static final float START_AGAIN_AT = 12;
    private static final float PLATFORM_AT = 8, PLATFORM_REACH = 1.2f;
    /** In radians: the slope that falls 0.85 m in 2.2 m. */
    private static final float SLOPE = 0.369f;

    final Node root = new Node("scene");
    final Node terrain = new Node("terrain");
    final Node torch = new Node("torch");
    final Spatial character;
    final Spatial ball;
    final IkControl ik;

    private final AssetManager assets;
    private final Motion motion;
    private final Spatial platform;
    private final Ground ground;
    private final GroundHit hit = new GroundHit();
    private final LimbIk arm;
    private final HandPose fingers;
    private float time;
    private float x;
    private float z;
    private float level;
    private float fallSpeed;

    WalkScene(AssetManager assets) {
        this.assets = assets;
        buildTerrain();
        ball = shape(new Sphere(16, 24, 0.1f), ColorRGBA.Red);
        torch.attachChild(shape(new Cylinder(2, 12, 0.018f, 0.4f, true), ColorRGBA.Brown)
                .rotate(FastMath.HALF_PI, 0, 0)
                .move(0, 0.08f, 0));
        torch.attachChild(shape(new Sphere(12, 12, 0.05f), ColorRGBA.Orange).move(0, 0.3f, 0));
        // A game would call assets.loadModel("Models/hero.glb").
        byte[] file = Models.bytes(Mannequin.model(), "mannequin.glb");
        character = assets.loadAssetFromStream(new ModelKey("mannequin.glb"), new ByteArrayInputStream(file));
        character.depthFirstTraversal(spatial -> {
            if (spatial.getControl(AnimComposer.class) != null) {
                spatial.getControl(AnimComposer.class).setCurrentAction("idle");
            }
        });
        platform = shape(new Box(PLATFORM_REACH, 0.075f, PLATFORM_REACH), ColorRGBA.Blue)
                .move(0, 0.075f, PLATFORM_AT);
        terrain.attachChild(platform);
        ground = new SceneGround(terrain);
        List.of(terrain, ball, torch, character).forEach(root::attachChild);

        RigDefinition rig = RigFiles.read(
                assets.locateAsset(new AssetKey<>("walker.rig.json")).openStream(), "walker.rig.json");
        ik = IkControl.addTo(character, rig);
        ik.rig().ground(ground);
        AnimComposer composer = ik.getSpatial().getControl(AnimComposer.class);
        motion = new Motion(
                ik.body(),
                ik.toClip(composer.getAnimClip("idle")),
                ik.toClip(composer.getAnimClip("walk")),
                ik.rig().component("stride", Stride.class));
        ik.source(motion);
        ik.bind("ball", ball);
        ik.bindOriented("torch", torch);
        arm = ik.rig().component("arm", LimbIk.class);
        fingers = ik.rig().component("fingers", HandPose.class);
    }

    /** The game's own logic. The engine runs animation and IK after it. */
    void update(float tpf) {
        time += tpf;
        if (time > START_AGAIN_AT) {
            time = x = z = level = fallSpeed = 0;
            motion.restart();
            torch.setLocalRotation(Quaternion.IDENTITY);
            arm.grab(0);
            fingers.shape(HandShape.GRIP);
            ik.rig().reset();
        }
        z += Motion.speed(time) * tpf;
        float swayed = 0.3f * FastMath.sin(1.5f * time) - platform.getLocalTranslation().x;
        platform.move(swayed, 0, 0);
        x += Math.abs(z - PLATFORM_AT) < PLATFORM_REACH ? swayed : 0;
        level += (heightAt(x, z) - level) * Math.min(1, 8 * tpf);
        character.setLocalTranslation(x, level, z);
        ball.setLocalTranslation(FastMath.sin(time), level + 1.7f + 0.4f * FastMath.sin(1.7f * time), z + 1.2f);
        if (time < LET_GO_AT) {
            torch.setLocalTranslation(-0.22f, level + 1.15f, z + 0.34f);
        } else {
            drop(tpf);
        }
    }

    float heightAt(float x, float z) {
        org.joml.Vector3f above = new org.joml.Vector3f(x, 2, z), down = new org.joml.Vector3f(0, -1, 0);
        return ground.raycast(above, down, 4, Ground.ALL_LAYERS, hit) ? 2 - hit.distance() : 0;
    }

    private void drop(float tpf) {
        if (arm.isHolding()) {
            arm.letGo(0.5f);
            fingers.shape(HandShape.RELAXED);
        }
        Vector3f at = torch.getLocalTranslation();
        if (at.y > heightAt(at.x, at.z) + 0.08f) {
            fallSpeed += 9.8f * tpf;
            torch.move(-0.6f * tpf, -fallSpeed * tpf, Mannequin.WALK_SPEED * tpf)
                    .rotate(0, 0, 3 * tpf);
        }
    }

    private void buildTerrain() {
        terrain.attachChild(shape(new Box(30, 0.5f, 30), new ColorRGBA(0.2f, 0.3f, 0.14f, 1))
                .move(0, -0.5f, 0));
        ColorRGBA stone = new ColorRGBA(0.3f, 0.28f, 0.26f, 1);
        for (int step = 0; step < 5; step++) {
            float reach = (2.5f - 0.3f * step) / 2;
            terrain.attachChild(shape(new Box(1, 0.085f, reach), stone).move(0, 0.085f + 0.17f * step, 4 - reach));
        }
        terrain.attachChild(
                shape(new Box(1, 0.05f, 1.18f), stone).rotate(SLOPE, 0, 0).move(0, 0.378f, 5.082f));
    }

    private Spatial shape(Mesh mesh, ColorRGBA colour) {
        Material material = new Material(assets, "Common/MatDefs/Light/Lighting.j3md");
        material.setBoolean("UseMaterialColors", true);
        material.setColor("Diffuse", colour);
        material.setColor("Ambient", colour);
        Geometry geometry = new Geometry("shape", mesh);
        geometry.setMaterial(material);
        return geometry;
    }
}
