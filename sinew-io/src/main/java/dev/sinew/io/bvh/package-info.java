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
 *       channels are zero in every frame, its OFFSET stands. In a file with such a joint, so does the OFFSET of
 *       a joint whose channels hold only rounding, under 1% of its length.
 *   <li>An End Site becomes a leaf joint named after its parent: {@code Head_end}, or {@code Head_end_2} if that is
 *       taken. A name runs to the end of its line or to an opening brace. There may be several ROOTs.
 *   <li>The rows are counted. More than {@code Frames:} says, or one fewer, is a warning; fewer still is a file that was
 *       cut short, and an error. Other text after the declared rows is skipped with a warning. No rows, no clip.
 *   <li>Any encoding and line ends that {@link dev.sinew.io.format.Text} knows, keywords in any case, blank lines, text
 *       above HIERARCHY, comments from {@code #} or {@code //}, exponents and decimal commas are all read. A comma is
 *       never a thousands separator.
 * </ul>
 *
 * <h2>Writing</h2>
 *
 * <ul>
 *   <li>Every joint keeps its model-space position in every frame. BVH has no scale and no rest rotation, so the zero
 *       pose is made the rest pose: each OFFSET is the bone at rest in model space, and rotations are turns from rest. A
 *       joint whose bone changes, by its own translation or by scale above it, gets position channels, which replace its
 *       OFFSET. What scale does to a mesh is lost.
 *   <li>What was read from BVH keeps its names, roots, OFFSETs, End Sites and channel orders, and gains only the
 *       channels that a changed clip needs. Scale channels are baked.
 *   <li>Any other skeleton gets Z X Y rotations and one root with a zero OFFSET. Several roots are joined under a new
 *       one; names that are empty, repeated, or hold braces or line breaks are mended; both with a warning. A still leaf
 *       named as an End Site becomes one, and every other leaf gets an End Site of no length.
 *   <li>Evenly spaced keys become the frames; a last key that comes early is held to the next frame. Other keys get the
 *       lowest rate from 24 to 240 a second that has a frame at each or, with a warning, about 120.
 *   <li>Angles run on past ±180° and through gimbal lock, and have four decimals. Lengths keep a float's precision. The
 *       text is UTF-8 with dots and {@code \n} in any locale, and at most 1 GiB.
 * </ul>
 */
@NullMarked
package dev.sinew.io.bvh;

import org.jspecify.annotations.NullMarked;
