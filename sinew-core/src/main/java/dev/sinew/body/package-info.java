/**
 * Full-body IK for humanoids. {@link dev.sinew.body.FullBodySolver} takes a pose and {@link dev.sinew.body.BodyGoals}
 * in model space and keeps no history; {@link dev.sinew.body.FullBody} is the component that feeds it from a rig.
 *
 * <p>The solve has two halves. <em>Pull</em> moves the trunk until every limb can reach, and sees a limb only as the
 * range of distances that it spans and the cone of its hip or shoulder. Then each part meets its own effector in closed form.
 */
@NullMarked
package dev.sinew.body;

import org.jspecify.annotations.NullMarked;
