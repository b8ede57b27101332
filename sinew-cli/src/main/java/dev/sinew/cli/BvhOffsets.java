package dev.sinew.cli;

import dev.sinew.io.ReadOption;
import picocli.CommandLine.Option;

/** The option of every command that poses a BVH file's motion. */
final class BvhOffsets {
    @Option(names = "--add-bvh-offsets", description = "Read a motion's BVH position channels as added to OFFSET.")
    private boolean added;

    ReadOption[] readOptions() {
        return added ? new ReadOption[] {ReadOption.ADD_BVH_OFFSETS} : new ReadOption[0];
    }
}
