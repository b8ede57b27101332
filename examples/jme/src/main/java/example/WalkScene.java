package example;

import com.jme3.anim.AnimComposer;
import com.jme3.asset.AssetKey;
import com.jme3.asset.AssetManager;
import com.jme3.asset.ModelKey;
import com.jme3.collision.CollisionResults;
import com.jme3.material.Material;
import com.jme3.math.ColorRGBA;
import com.jme3.math.FastMath;
import com.jme3.math.Quaternion;
import com.jme3.math.Ray;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.scene.shape.Box;
import com.jme3.scene.shape.Cylinder;
import com.jme3.scene.shape.Sphere;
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
import java.util.Random;

/** A character walks over rocks, looks at a ball, holds a torch and lets go; then it starts again. */
final class WalkScene {
    static final float LET_GO_AT = 5;

    private static final float START_AGAIN_AT = 8;

    final Node root = new Node("scene");
    final Node terrain = new Node("terrain");
    final Node torch = new Node("torch");
    final Spatial character;
    final Spatial ball;
    final IkControl ik;

    private final AssetManager assets;
    private final LimbIk arm;
    private final HandPose fingers;
    private float time;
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
                spatial.getControl(AnimComposer.class).setCurrentAction("walk");
            }
        });
        List.of(terrain, ball, torch, character).forEach(root::attachChild);

        RigDefinition rig = RigFiles.read(
                assets.locateAsset(new AssetKey<>("walker.rig.json")).openStream(), "walker.rig.json");
        ik = IkControl.addTo(character, rig);
        ik.rig().ground(new SceneGround(terrain));
        ik.bind("ball", ball);
        ik.bindOriented("torch", torch);
        arm = ik.rig().component("arm", LimbIk.class);
        fingers = ik.rig().component("fingers", HandPose.class);
    }

    /** The game's own logic. The engine runs animation and IK after it. */
    void update(float tpf) {
        time += tpf;
        if (time > START_AGAIN_AT) {
            time = level = fallSpeed = 0;
            torch.setLocalRotation(Quaternion.IDENTITY);
            arm.grab(0);
            fingers.shape(HandShape.GRIP);
            ik.rig().reset();
        }
        float z = Mannequin.WALK_SPEED * time;
        level += (heightAt(0, z) - level) * Math.min(1, 8 * tpf);
        character.setLocalTranslation(0, level, z);
        ball.setLocalTranslation(FastMath.sin(time), level + 1.7f + 0.4f * FastMath.sin(1.7f * time), z + 1.2f);
        if (time < LET_GO_AT) {
            torch.setLocalTranslation(-0.22f, level + 1.15f, z + 0.34f);
        } else {
            drop(tpf);
        }
    }

    float heightAt(float x, float z) {
        CollisionResults hits = new CollisionResults();
        terrain.collideWith(new Ray(new Vector3f(x, 2, z), new Vector3f(0, -1, 0)), hits);
        return hits.size() == 0 ? 0 : hits.getClosestCollision().getContactPoint().y;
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
        Random random = new Random(3);
        Mesh rock = new Sphere(12, 12, 1);
        for (float z = 1.5f; z < 11; z += 0.45f) {
            terrain.attachChild(shape(rock, new ColorRGBA(0.3f, 0.28f, 0.26f, 1))
                    .scale(random.nextFloat(0.7f, 1.1f), random.nextFloat(0.2f, 0.36f), random.nextFloat(0.7f, 1.1f))
                    .move(random.nextFloat(-1.2f, 1.2f), -0.12f, z));
        }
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
