package example;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.PerspectiveCamera;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.graphics.g2d.TextureRegion;
import com.badlogic.gdx.graphics.g3d.Environment;
import com.badlogic.gdx.graphics.g3d.ModelBatch;
import com.badlogic.gdx.graphics.g3d.attributes.ColorAttribute;
import com.badlogic.gdx.graphics.g3d.environment.DirectionalLight;
import com.badlogic.gdx.graphics.glutils.ShapeRenderer;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.ScreenUtils;
import dev.sinew.gdx.IkDebugView;

/** Shows the {@link WalkScene} in a window, with the {@link PaperDoll} in front. */
public final class WalkApp extends ApplicationAdapter {
    private final Array<Disposable> owned = new Array<>();
    private final Environment lights = new Environment();
    private final Vector3 feet = new Vector3();
    private WalkScene scene;
    private PaperDoll doll;
    private PerspectiveCamera camera;
    private ModelBatch models;
    private SpriteBatch sprites;
    private ShapeRenderer shapes;
    private IkDebugView bones;
    private TextureRegion ball;
    private boolean showBones;

    public static void main(String[] arguments) {
        Lwjgl3ApplicationConfiguration window = new Lwjgl3ApplicationConfiguration();
        window.setTitle("Sinew: Space turns IK off and on, B shows the bones");
        window.setWindowedMode(960, 600);
        window.setResizable(false);
        window.disableAudio(true);
        new Lwjgl3Application(new WalkApp(), window);
    }

    @Override
    public void create() {
        models = new ModelBatch();
        sprites = new SpriteBatch();
        shapes = new ShapeRenderer();
        scene = new WalkScene();
        owned.addAll(models, sprites, shapes, scene);
        bones = new IkDebugView(scene.ik, shapes);
        doll = new PaperDoll(new PaperDoll.Pictures(
                disc(Color.GOLD, false),
                disc(Color.GOLDENROD, false),
                disc(Color.ROYAL, false),
                disc(Color.GOLD, true)));
        ball = disc(Color.SCARLET, false);
        camera = new PerspectiveCamera(45, Gdx.graphics.getWidth(), Gdx.graphics.getHeight());
        lights.set(ColorAttribute.createAmbientLight(0.45f, 0.45f, 0.45f, 1));
        lights.add(new DirectionalLight().set(0.65f, 0.65f, 0.6f, 0.6f, -0.8f, -0.5f));
    }

    @Override
    public void render() {
        if (Gdx.input.isKeyJustPressed(Input.Keys.SPACE)) {
            scene.ik.setEnabled(!scene.ik.isEnabled());
            doll.figure.setEnabled(scene.ik.isEnabled());
        }
        showBones ^= Gdx.input.isKeyJustPressed(Input.Keys.B);
        scene.update(Gdx.graphics.getDeltaTime());
        doll.update(Gdx.graphics.getDeltaTime());

        scene.character.transform.getTranslation(feet);
        camera.position.set(-2.6f, feet.y + 1.5f, feet.z + 2.2f);
        camera.up.set(Vector3.Y);
        camera.lookAt(0, feet.y + 1.05f, feet.z + 0.2f);
        camera.update();
        ScreenUtils.clear(0.7f, 0.8f, 0.9f, 1, true);
        models.begin(camera);
        models.render(scene.instances, lights);
        models.end();
        if (showBones) {
            shapes.setProjectionMatrix(camera.combined);
            shapes.begin(ShapeRenderer.ShapeType.Line);
            bones.draw();
            shapes.end();
        }
        sprites.begin();
        doll.figure.draw(sprites);
        sprites.draw(ball, doll.ball.x - 8, doll.ball.y - 8, 16, 16);
        sprites.end();
    }

    @Override
    public void dispose() {
        owned.forEach(Disposable::dispose);
    }

    private TextureRegion disc(Color colour, boolean withEye) {
        Pixmap pixels = new Pixmap(64, 64, Pixmap.Format.RGBA8888);
        pixels.setColor(colour);
        pixels.fillCircle(32, 32, 30);
        if (withEye) {
            pixels.setColor(Color.BLACK);
            pixels.fillCircle(48, 26, 5);
        }
        Texture texture = new Texture(pixels);
        texture.setFilter(Texture.TextureFilter.Linear, Texture.TextureFilter.Linear);
        owned.addAll(pixels, texture);
        return new TextureRegion(texture);
    }
}
