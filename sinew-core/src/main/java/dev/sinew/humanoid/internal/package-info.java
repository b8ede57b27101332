/** What the searches for body parts and for fingers share. Not API. */
@NullMarked
package dev.sinew.humanoid.internal;

import org.jspecify.annotations.NullMarked;
