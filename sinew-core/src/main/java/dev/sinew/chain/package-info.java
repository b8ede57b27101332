/** The chain component: tails, tentacles, spines, fingers and robot arms that reach for a target. */
@NullMarked
package dev.sinew.chain;

import org.jspecify.annotations.NullMarked;
