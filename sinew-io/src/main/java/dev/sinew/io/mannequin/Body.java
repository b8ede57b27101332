package dev.sinew.io.mannequin;

import static dev.sinew.io.mannequin.Finish.ACCENT;
import static dev.sinew.io.mannequin.Finish.JOINT;
import static dev.sinew.io.mannequin.Finish.SHELL;

import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * The mannequin's skinned mesh. Trunk, neck, fingers and feet bend smoothly. The limbs are shells that meet on balls,
 * as an artist's mannequin's do, because blended skin collapses where a joint is bent or twisted hard.
 */
final class Body {
    private static final Vector3fc OUTWARDS = new Vector3f(1, 0, 0);
    private static final Vector3fc FORWARDS = new Vector3f(0, 0, 1);

    private final Mesh mesh = new Mesh();

    private Body() {}

    static Mesh mesh() {
        Body body = new Body();
        body.trunk();
        body.head();
        for (Side side : Side.values()) {
            body.arm(side);
            body.hand(side);
            body.leg(side);
            body.foot(side);
        }
        return body.mesh;
    }

    private void trunk() {
        Binding spine = Binding.to("hips")
                .above("spine", 1.00f, 1.12f)
                .above("chest", 1.11f, 1.25f)
                .above("upperChest", 1.24f, 1.38f);
        Loft pelvis = Loft.upright(0)
                .at(0.835, 0.03, 0.05, -0.005)
                .at(0.875, 0.075, 0.092, -0.010)
                .at(0.945, 0.158, 0.112, -0.012)
                .at(1.000, 0.152, 0.102, -0.004)
                .at(1.050, 0.138, 0.095, 0)
                .at(1.058, 0.125, 0.085, 0);
        Loft waist = Loft.upright(0)
                .at(1.02, 0.128, 0.088, 0)
                .at(1.08, 0.120, 0.084, 0.003)
                .at(1.13, 0.120, 0.084, 0.004)
                .at(1.22, 0.130, 0.090, 0.004);
        Loft chest = Loft.upright(0)
                .at(1.140, 0.120, 0.085, 0.004)
                .at(1.150, 0.135, 0.098, 0.004)
                .at(1.230, 0.146, 0.110, 0.006)
                .at(1.320, 0.164, 0.124, 0.008)
                .at(1.400, 0.172, 0.102, -0.006)
                .at(1.455, 0.160, 0.070, -0.018)
                .at(1.492, 0.062, 0.052, -0.022);
        Loft neck = Loft.upright(0)
                .at(1.46, 0.058, 0.054, -0.02)
                .at(1.51, 0.044, 0.046, -0.016)
                .at(1.56, 0.042, 0.046, -0.008)
                .at(1.62, 0.046, 0.050, -0.005);
        mesh.add(SHELL, spine, pelvis.squared(0.9).surface(28, 3));
        mesh.add(JOINT, spine, waist.squared(0.9).surface(24, 3));
        mesh.add(SHELL, spine, chest.squared(0.85).surface(28, 3));
        Binding nape = Binding.to("upperChest").above("neck", 1.46f, 1.52f).above("head", 1.54f, 1.60f);
        mesh.add(JOINT, nape, neck.surface(16, 2));
        Surface badge = Surface.ellipsoid(new Vector3f(0, 1.345f, 0.119f), new Vector3f(0.018f, 0.018f, 0.008f), 16);
        mesh.add(ACCENT, spine, badge);
    }

    private void head() {
        Binding head = Binding.to("head");
        Loft skull = Loft.upright(0)
                .at(1.520, 0.026, 0.026, 0.058)
                .at(1.555, 0.058, 0.068, 0.028)
                .at(1.610, 0.073, 0.092, 0.008)
                .at(1.670, 0.081, 0.102, 0)
                .at(1.718, 0.072, 0.090, -0.002)
                .at(1.750, 0.030, 0.038, -0.004);
        Loft nose = Loft.upright(0)
                .at(1.592, 0.014, 0.016, 0.098)
                .at(1.604, 0.014, 0.022, 0.099)
                .at(1.635, 0.007, 0.012, 0.095)
                .at(1.662, 0.005, 0.004, 0.094);
        mesh.add(SHELL, head, skull.surface(28, 4));
        mesh.add(SHELL, head, nose.surface(10, 2));
        for (Side side : Side.values()) {
            Surface eye = Surface.ellipsoid(Bones.EYE, new Vector3f(0.0165f, 0.0165f, 0.019f), 16);
            Surface ear =
                    Surface.ellipsoid(new Vector3f(0.074f, 1.632f, -0.004f), new Vector3f(0.009f, 0.025f, 0.016f), 12);
            mesh.add(side, JOINT, Binding.to(side.of("Eye")), eye);
            mesh.add(side, SHELL, head, ear);
        }
    }

    private void arm(Side side) {
        Loft upper = Loft.lying(Bones.SHOULDER, new Vector3f(Bones.ELBOW).sub(Bones.SHOULDER))
                .at(0.012, 0.046)
                .at(0.050, 0.055, 0.055, 0.002)
                .at(0.115, 0.046)
                .at(0.180, 0.046, 0.042, 0)
                .at(0.250, 0.036)
                .at(0.272, 0.032);
        Loft lower = Loft.lying(Bones.ELBOW, new Vector3f(Bones.WRIST).sub(Bones.ELBOW))
                .at(0.012, 0.031)
                .at(0.060, 0.044, 0.041, 0)
                .at(0.140, 0.033)
                .at(0.215, 0.025)
                .at(0.235, 0.024);
        segment(side, "UpperArm", Bones.SHOULDER, 0.053f, upper);
        segment(side, "LowerArm", Bones.ELBOW, 0.034f, lower);
    }

    private void hand(Side side) {
        Loft palm = Loft.lying(Bones.WRIST, OUTWARDS)
                .at(0.008, 0.024, 0.017, 0)
                .at(0.035, 0.038, 0.018, -0.002)
                .at(0.078, 0.043, 0.014, 0)
                .at(0.099, 0.039, 0.011, 0)
                .squared(0.7);
        segment(side, "Hand", Bones.WRIST, 0.023f, palm);
        finger(side, Finger.THUMB, 1.75f);
        Finger.LONG.forEach(finger -> finger(side, finger, 1.12f));
    }

    private void finger(Side side, Finger finger, float swellAtBase) {
        Binding binding = Binding.to(side.of("Hand"));
        for (int i = 0; i < 3; i++) {
            binding = binding.then(
                    side.of(finger.joint(i)),
                    finger.position(i),
                    finger.direction().mul(0.008f));
        }
        float radius = finger.radius();
        Loft loft = Loft.lying(finger.position(0), finger.direction())
                .at(-0.010, radius * swellAtBase)
                .at(0.008, radius * swellAtBase)
                .at(finger.distance(1) - 0.006, radius * (1 + swellAtBase) / 2)
                .at(finger.distance(1) + 0.006, radius)
                .at(finger.distance(2), radius * 0.93)
                .at(finger.length() - 0.009, radius * 0.88)
                .at(finger.length(), radius * 0.7);
        mesh.add(side, SHELL, binding, loft.surface(8, 2));
    }

    private void leg(Side side) {
        Loft thigh = Loft.upright(Bones.HIP.x())
                .at(0.518, 0.046, 0.047, 0.005)
                .at(0.560, 0.054, 0.057, 0.006)
                .at(0.680, 0.070, 0.077, 0.008)
                .at(0.800, 0.081, 0.088, 0.004)
                .at(0.875, 0.079, 0.084, 0)
                .at(0.905, 0.066, 0.070, 0);
        Loft shin = Loft.upright(Bones.HIP.x())
                .at(0.096, 0.029, 0.031, -0.015)
                .at(0.140, 0.030, 0.033, -0.014)
                .at(0.250, 0.041, 0.045, -0.014)
                .at(0.365, 0.058, 0.064, -0.014)
                .at(0.445, 0.048, 0.051, -0.001)
                .at(0.482, 0.044, 0.045, 0.004);
        segment(side, "UpperLeg", Bones.HIP, 0.073f, thigh);
        segment(side, "LowerLeg", Bones.KNEE, 0.048f, shin);
    }

    private void foot(Side side) {
        Loft foot = Loft.lying(new Vector3f(Bones.ANKLE.x(), 0, 0), FORWARDS)
                .at(-0.074, 0.022, 0.020, 0.034)
                .at(-0.052, 0.033, 0.036, 0.036)
                .at(-0.015, 0.035, 0.038, 0.038)
                .at(0.022, 0.038, 0.042, 0.042)
                .at(0.070, 0.045, 0.026, 0.026)
                .at(0.115, 0.049, 0.018, 0.018)
                .at(0.142, 0.045, 0.013, 0.014)
                .squared(0.7);
        Binding binding = Binding.to(side.of("Foot")).then(side.of("Toes"), Bones.TOES, new Vector3f(0, 0, 0.016f));
        mesh.add(side, JOINT, Binding.to(side.of("Foot")), Surface.ball(Bones.ANKLE, 0.031f, 16));
        mesh.add(side, SHELL, binding, foot.surface(20, 2));
        toe(side, -0.030f, 0.0140f, 0.185f);
        toe(side, -0.007f, 0.0105f, 0.182f);
        toe(side, 0.010f, 0.0100f, 0.176f);
        toe(side, 0.025f, 0.0092f, 0.168f);
        toe(side, 0.038f, 0.0085f, 0.158f);
    }

    private void toe(Side side, float x, float radius, float tipZ) {
        Loft toe = Loft.lying(new Vector3f(Bones.TOES.x() + x, radius, 0), FORWARDS)
                .at(Bones.TOES.z(), radius, radius, 0.006)
                .at(tipZ - 0.025, radius)
                .at(tipZ - radius, radius)
                .at(tipZ, radius * 0.65);
        mesh.add(side, SHELL, Binding.to(side.of("Toes")), toe.surface(8, 2));
    }

    /** A ball on a joint, and the shell that turns on it. */
    private void segment(Side side, String joint, Vector3fc centre, float ballRadius, Loft shell) {
        Binding binding = Binding.to(side.of(joint));
        mesh.add(side, JOINT, binding, Surface.ball(centre, ballRadius, 16));
        mesh.add(side, SHELL, binding, shell.surface(16, 2));
    }
}
