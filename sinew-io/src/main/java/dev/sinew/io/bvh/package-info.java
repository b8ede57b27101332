/**
 * The Biovision Hierarchy format: a tree of named offsets, then a row of channel values for each frame. Not part of the
 * API.
 *
 * <h2>Reading</h2>
 *
 * <ul>
 *   <li>Units and axes are the file's. The rest pose is the OFFSETs with no rotation. Rotation channels are degrees,
 *       outermost first. A joint may have any of the nine position, rotation and scale channels, each at most once.
 *   <li>A position channel replaces that axis of the OFFSET, or adds to it if the caller asks. Where a joint's position
 *       channels are zero in every frame, its OFFSET stands.
 *   <li>An End Site becomes a leaf joint named after its parent: {@code Head_end}, or {@code Head_end_2} if that is
 *       taken. A name runs to the end of its line or to an opening brace. There may be several ROOTs.
 *   <li>The rows are counted. More than {@code Frames:} says, or one fewer, is a warning; fewer still is a file that was
 *       cut short, and an error. Other text after the declared rows is skipped with a warning. No rows, no clip.
 *   <li>Any encoding and line ends that {@link dev.sinew.io.format.Text} knows, keywords in any case, blank lines, text
 *       above HIERARCHY, comments from {@code #} or {@code //}, exponents and decimal commas are all read. A comma is
 *       never a thousands separator.
 * </ul>
 */
@NullMarked
package dev.sinew.io.bvh;

import org.jspecify.annotations.NullMarked;
