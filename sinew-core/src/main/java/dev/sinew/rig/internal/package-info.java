/** What rigs and components share. Not API. */
@NullMarked
package dev.sinew.rig.internal;

import org.jspecify.annotations.NullMarked;
