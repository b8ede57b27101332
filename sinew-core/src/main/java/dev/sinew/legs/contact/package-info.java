/** When a foot is planted. {@link dev.sinew.legs.contact.ContactRule} defines it, {@link
 * dev.sinew.legs.contact.ContactDetector} applies that frame by frame, and {@link dev.sinew.legs.contact.ClipContacts}
 * to a whole clip, whose floor, ground speed and loop it also finds. */
@Internal
@NullMarked
package dev.sinew.legs.contact;

import dev.sinew.Internal;
import org.jspecify.annotations.NullMarked;
