package dev.sinew.io.mannequin;

import java.util.List;
import org.joml.Vector3f;

/** A finger of the left hand at rest: straight, with the palm down. */
record Finger(String name, float baseX, float baseY, float baseZ, float length, float radius) {
    static final Finger THUMB = new Finger("Thumb", 0.020f, -0.008f, 0.016f, 0.104f, 0.0105f);

    /** The other four, from the thumb's side. */
    static final List<Finger> LONG = List.of(
            new Finger("Index", 0.090f, 0, 0.029f, 0.084f, 0.0092f),
            new Finger("Middle", 0.093f, 0, 0.009f, 0.091f, 0.0095f),
            new Finger("Ring", 0.090f, 0, -0.011f, 0.085f, 0.009f),
            new Finger("Little", 0.084f, 0, -0.029f, 0.069f, 0.0082f));

    /** The name, without the side, of joint 0 (the base) to 3 (the tip). */
    String joint(int index) {
        List<String> parts = equals(THUMB)
                ? List.of("Metacarpal", "Proximal", "Distal", "Tip")
                : List.of("Proximal", "Intermediate", "Distal", "Tip");
        return name + parts.get(index);
    }

    /** How far that joint is from the base. */
    float distance(int index) {
        return length * new float[] {0, equals(THUMB) ? 0.41f : 0.45f, 0.74f, 1}[index];
    }

    Vector3f direction() {
        return (equals(THUMB) ? new Vector3f(0.74f, -0.2f, 0.64f) : new Vector3f(1, 0, baseZ * 1.5f)).normalize();
    }

    /** Where that joint is, in model space. */
    Vector3f position(int index) {
        return direction().mul(distance(index)).add(baseX, baseY, baseZ).add(Bones.WRIST);
    }
}
