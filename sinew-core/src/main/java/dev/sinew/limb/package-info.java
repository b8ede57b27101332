/** Components that hold a hand or foot on a target, and spread its roll along the limb. */
@NullMarked
package dev.sinew.limb;

import org.jspecify.annotations.NullMarked;
