/**
 * The arithmetic of joint limits: a {@link dev.sinew.solver.JointLimit} fitted to its joint, ranges of angles, the
 * legal way between two rotations, and the limits of a person. {@link dev.sinew.solver.Limits} is the public face, and
 * the limb, chain and gaze solvers all clamp with these.
 */
@Internal
@NullMarked
package dev.sinew.solver.limit;

import dev.sinew.Internal;
import org.jspecify.annotations.NullMarked;
