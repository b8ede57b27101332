package dev.sinew.cli;

import dev.sinew.io.RigFiles;
import picocli.CommandLine.Command;

@Command(name = "schema", description = "Prints the JSON Schema of rig files.")
final class SchemaCommand extends Subcommand {
    @Override
    void run() {
        terminal().out().println(RigFiles.schema().stripTrailing());
    }
}
