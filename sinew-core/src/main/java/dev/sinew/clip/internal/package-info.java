/** What the file readers and the engine adapters share. Not API. */
@NullMarked
package dev.sinew.clip.internal;

import org.jspecify.annotations.NullMarked;
