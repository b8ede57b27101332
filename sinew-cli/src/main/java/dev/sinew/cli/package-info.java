/**
 * The {@code sinew} command. Each command is one {@link dev.sinew.cli.Subcommand}, listed in {@link dev.sinew.cli.Main},
 * that parses its options and calls the library.
 */
@NullMarked
package dev.sinew.cli;

import org.jspecify.annotations.NullMarked;
