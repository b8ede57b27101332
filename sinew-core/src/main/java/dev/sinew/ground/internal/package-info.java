/** What the engine adapters share. Not API. */
@NullMarked
package dev.sinew.ground.internal;

import org.jspecify.annotations.NullMarked;
