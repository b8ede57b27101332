package dev.sinew.io;

import dev.sinew.InputException;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/** The kinds of model file, named as their extensions. */
enum FileFormat {
    BVH,
    GLTF,
    GLB,
    VRM,
    VRMA;

    static final int HEAD_BYTES = 64;

    static FileFormat toRead(String fileName, byte[] bytes) {
        String head = new String(bytes, 0, Math.min(bytes.length, HEAD_BYTES), StandardCharsets.ISO_8859_1);
        if (hasExtension(fileName, "fbx") || head.startsWith("Kaydara FBX Binary") || head.contains("; FBX ")) {
            throw new InputException("this is an FBX file, which Sinew does not read. Convert it to .glb: in Blender, "
                    + "File > Import > FBX and then File > Export > glTF 2.0; or run FBX2glTF --binary on it.");
        }
        if (head.startsWith("version https://git-lfs")) {
            throw new InputException("this is a Git LFS pointer, not the file itself. Run git lfs pull.");
        }
        FileFormat format = named(fileName);
        if (bytes.length == 0) {
            throw new InputException("the file is empty. Copy or export it again.");
        }
        return format;
    }

    static FileFormat toWrite(String fileName) {
        if (hasExtension(fileName, "fbx")) {
            throw new InputException("Sinew does not write FBX. Write a .glb and convert it: in Blender, "
                    + "File > Import > glTF 2.0 and then File > Export > FBX.");
        }
        return named(fileName);
    }

    private static FileFormat named(String fileName) {
        for (FileFormat format : values()) {
            if (hasExtension(fileName, format.name())) {
                return format;
            }
        }
        throw new InputException("unknown format: the name must end in .bvh, .gltf, .glb, .vrm or .vrma");
    }

    private static boolean hasExtension(String fileName, String extension) {
        return fileName.toLowerCase(Locale.ROOT).endsWith("." + extension.toLowerCase(Locale.ROOT));
    }
}
