package dev.sinew.io.bvh;

import dev.sinew.clip.Clip;
import dev.sinew.io.ReadOption;
import dev.sinew.io.format.Contents;
import dev.sinew.io.format.Encoded;
import dev.sinew.io.format.Format;
import dev.sinew.io.format.ModelFile;
import dev.sinew.io.format.Text;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.List;
import java.util.function.Consumer;

/** BVH: a skeleton, and one clip that is named after the file. */
public final class BvhFormat implements Format {
    @Override
    public String extension() {
        return "bvh";
    }

    @Override
    public Contents read(ModelFile file) throws IOException {
        String clipName = file.name().substring(0, file.name().lastIndexOf('.'));
        boolean addOffsets = file.has(ReadOption.ADD_BVH_OFFSETS);
        if (file.onDisk().isEmpty() || Text.isWide(file.head(Text.HEAD_BYTES))) {
            return BvhReader.read(file.bytes(), clipName, addOffsets);
        }
        try (FileChannel channel = FileChannel.open(file.onDisk().get())) {
            return BvhReader.read(channel, (int) channel.size(), clipName, addOffsets);
        }
    }

    @Override
    public Encoded write(Contents contents, String modelName, Consumer<String> warnings) {
        List<Clip> clips = contents.clips();
        if (clips.size() > 1) {
            warnings.accept("BVH holds one clip, so of " + clips.size() + " only \""
                    + clips.get(0).name() + "\" was written");
        }
        return BvhWriter.write(contents, clips.isEmpty() ? -1 : 0, warnings);
    }

    @Override
    public boolean holdsOneClip() {
        return true;
    }

    @Override
    public boolean isMotionOnly() {
        return true;
    }

    @Override
    public boolean keysAreFrames() {
        return true;
    }
}
