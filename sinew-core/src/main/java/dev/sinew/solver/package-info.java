/**
 * Solvers, usable without a rig. Each is set up once for some joints of a skeleton and keeps no history: a pose and a
 * goal go in, and rotations come out. They allocate nothing, so each has scratch of its own and belongs to one thread.
 *
 * <p>They work in the space of the parent of their first joint, which makes them exact under any scale above it.
 *
 * <p>Their stages lie in sub-packages that are not API: {@code limit}, {@code limb}, {@code chain} and {@code gaze}.
 */
@NullMarked
package dev.sinew.solver;

import org.jspecify.annotations.NullMarked;
