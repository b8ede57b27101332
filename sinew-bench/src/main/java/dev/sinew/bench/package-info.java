/** Benchmarks. docs/performance.md has the workloads, the commands and the figures. */
@NullMarked
package dev.sinew.bench;

import org.jspecify.annotations.NullMarked;
