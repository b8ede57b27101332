/** What retargeting and repair both notice in motion capture. Not API. */
@NullMarked
package dev.sinew.motion.internal;

import org.jspecify.annotations.NullMarked;
