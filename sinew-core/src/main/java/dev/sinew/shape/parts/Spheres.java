package dev.sinew.shape.parts;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.skeleton.Pose;
import java.util.Arrays;
import java.util.stream.Stream;
import org.joml.Vector3f;

/** Some {@link Sphere}s where a pose has them, in model space. Moving them does not allocate. */
public final class Spheres {
    public final Vector3f[] centres;
    private final Sphere[] spheres;
    private final int[] joints;

    public Spheres(Humanoid body, Stream<Sphere> chosen) {
        spheres = chosen.toArray(Sphere[]::new);
        joints = Arrays.stream(spheres)
                .mapToInt(sphere -> body.joint(sphere.slot()))
                .toArray();
        centres = Arrays.stream(spheres).map(sphere -> new Vector3f()).toArray(Vector3f[]::new);
    }

    public int size() {
        return spheres.length;
    }

    public Sphere get(int index) {
        return spheres[index];
    }

    public void moveTo(Pose pose) {
        for (int i = 0; i < spheres.length; i++) {
            pose.pointToModel(joints[i], spheres[i].centre(), centres[i]);
        }
    }
}
