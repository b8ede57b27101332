/** The blocks in which a crowd keeps and updates its characters. Not part of the API. */
@NullMarked
package dev.sinew.crowd.block;

import org.jspecify.annotations.NullMarked;
