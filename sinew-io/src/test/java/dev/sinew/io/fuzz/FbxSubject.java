package dev.sinew.io.fuzz;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.clip.KeyTimes;
import dev.sinew.io.Meshes;
import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.io.fbx.Arm;
import dev.sinew.skeleton.Pose;
import java.io.ByteArrayInputStream;
import java.util.List;

/** Reads FBX with its mesh, replaces a clip, and reads back what that writes as FBX and as glTF. */
final class FbxSubject implements Subject {
    @Override
    public List<byte[]> seeds() {
        byte[] text = Arm.bytes(), uneven = Arm.bytes("\"A\",1,1,1", "\"A\",2,1,3", "a: 1032", "a: 50356488");
        Model converted = Models.read(new ByteArrayInputStream(Models.bytes(Arm.read(text), "seed.glb")), "seed.glb");
        return List.of(text, uneven, Models.bytes(Arm.read(text), "seed.fbx"), Models.bytes(converted, "seed.fbx"));
    }

    @Override
    public void use(byte[] input) {
        Model model = Arm.read(input);
        Meshes.of(model).in(new Pose(model.skeleton()));
        Clip clip = Clip.builder(model.skeleton(), "new")
                .translation(0, KeyTimes.of(0), 1, 2, 3)
                .build();
        byte[] glb = Models.bytes(model, "written.glb");
        byte[] fbx = Models.bytes(
                model.clips().isEmpty() ? model.withAddedClip(clip) : model.withReplacedClip(0, clip), "written.fbx");
        try {
            Models.read(new ByteArrayInputStream(glb), "written.glb");
        } catch (InputException e) {
            throw new AssertionError("what was written cannot be read", e);
        }
        Arm.read(fbx);
    }
}
