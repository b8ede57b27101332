package dev.sinew.cli;

import picocli.CommandLine.Option;

/** The {@code -o} of the commands that must write a model. */
final class ModelOutput {
    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "OUT",
            converter = Output.ForModels.class,
            description = Output.MODEL_HELP)
    @SuppressWarnings("NullAway.Init")
    Output output;
}
