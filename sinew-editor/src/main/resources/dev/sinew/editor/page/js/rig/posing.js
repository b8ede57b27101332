// What the user does to a pose: moves targets, sets parameters, turns bones, and keys what is seen.
import { runTool } from "../net/api.js";
import { settled } from "../net/link.js";
import { app, isSelected, select } from "../state/app.js";
import { length, play, seek } from "../state/clock.js";
import { edit, same } from "../state/history.js";
import { tell } from "../ui/toast.js";
import { keyFor, tipFor } from "./bones.js";
import { entryPath, everyVersion, isClipsOwn, livePath } from "./clips.js";
import { handleId, handles, ownRotation, selectedHandle, targetAt, WORLD } from "./handles.js";
import {
  changeOwner,
  changeValues,
  hasRotation,
  isAnimated,
  isAt,
  keyPending,
  keysOf,
  pendingHere,
  pendingInClip,
  shownWork,
  writeKey,
} from "./keys.js";
import { get, keepOnly, put } from "./paths.js";
import { quaternion, rotationOf, rounded } from "./poses.js";
import {
  before,
  homeOf,
  isAsleep,
  placedOf,
  posesOneClip,
  putToSleep,
  settleHandlesOf,
  usersOf,
  wake,
  weightParameter,
} from "./sleep.js";
import { nameTarget } from "./structure.js";

/** How long letting go or grabbing takes, in seconds. */
const FADE = 0.2;

/** A target's values as they are shown, or as the document has them if it cannot be shown. @param {Handle} handle @param {{ work: Work, frame: Frame | null }} state */
export function valuesOf(handle, state = app) {
  const target = targetAt(state.work, handle.path);
  const { position, rotation } = placedOf(handle, state) ?? { ...WORLD, ...keysOf(target)[0], ...target };
  return { position: rounded(position), ...(hasRotation(target) && { rotation: rounded(rotation) }) };
}

/** Changes a target and wakes what uses it. One that is written inline gets a name if it is to have keys. @param {Handle} handle @param {boolean} keyed @param {(work: Work, path: Path) => void} change */
export function editTarget(handle, keyed, change) {
  let path = handle.path;
  edit((work) => {
    for (const index of usersOf(handle)) wake(work, index);
    if (handle.name === null && keyed) {
      const name = nameTarget(
        work,
        handle.label.replace(/ (.)/g, (_, letter) => letter.toUpperCase()),
        targetAt(work, path),
      );
      put(work, path, name);
      path = ["targets", name];
    }
    change(work, path);
  });
  if (path !== handle.path && isSelected({ kind: "target", id: handle.id }))
    select({ kind: "target", id: handleId(path) });
  return path;
}

/**
 * Moves or turns a target, in its own space.
 *
 * @param {Handle} handle @param {{ position?: number[], rotation?: number[] }} to
 * @param {number[]} unturned the rotation that a target with none counts as having had
 */
export function placeTarget(handle, to, unturned = WORLD.rotation) {
  const was = { ...(to.rotation && { rotation: rounded(unturned) }), ...valuesOf(handle, before()) };
  const changes = Object.fromEntries(Object.entries(to).map(([field, value]) => [field, rounded(value)]));
  editTarget(handle, isAnimated(before().work, handle.path), (work, path) =>
    changeValues(work, path, changes, was, posesOneClip(work, handle)),
  );
}

/** @param {string} name @param {number} value */
export function setParameter(name, value) {
  const was = { value: before().frame?.parameters[name] ?? 0 };
  const path = ["parameters", name];
  // Once a parameter differs from clip to clip, a change to it is for the clip on show.
  edit((work) => changeValues(work, path, { value }, was, everyVersion(work, path).length > 1));
}

/** The path of a joint's keys, which it may not have yet. @param {number} joint @returns {Path} */
export function bonePath(joint, work = app.work) {
  return ["bones", keyFor(joint, Object.keys(get([...entryPath(work), "bones"], work) ?? {}))];
}

/** @param {Json} offset as the server gives it */
function offsetValues({ time: _, ...values }) {
  return Object.fromEntries(Object.entries(values).map(([field, value]) => [field, rounded(value)]));
}

/** Gives the selected joint a local rotation, by an offset from the clip's. @param {number} joint @param {number[]} rotation */
export function turnBone(joint, rotation) {
  const bone = before().frame?.bone;
  if (bone?.joint !== joint) return;
  const offset = rounded(quaternion(bone.played).invert().multiply(quaternion(rotation)));
  edit((work) => changeValues(work, bonePath(joint), { rotation: offset }, offsetValues(bone.offset)));
}

/** Holds what is seen: keys the selected target, parameter or bone, and whatever is pending at the playhead. */
export async function keySelected() {
  play(false);
  await settled();
  const [handle, chosen, frame] = [selectedHandle(), app.selection, app.frame];
  const keys = pendingHere().map(({ path, time }) => ({ path, time }));
  /** @param {Work} work @param {Path} path @param {Json} values */
  const key = (work, path, values) => {
    keyPending(work, pendingHere(work));
    if (!keys.some((other) => same(other.path, path))) writeKey(work, path, values);
    keys.push({ path, time: app.time });
  };
  if (handle) {
    const values = valuesOf(handle);
    editTarget(handle, true, (work, path) => key(work, path, values));
  } else if (chosen.kind === "parameter") {
    edit((work) => key(work, ["parameters", chosen.name], { value: frame?.parameters[chosen.name] ?? 0 }));
  } else if (frame?.bone) {
    const { joint, offset } = frame.bone;
    edit((work) => key(work, bonePath(joint), offsetValues(offset)));
  } else if (keys.length > 0) {
    edit((work) => keyPending(work, pendingHere(work)));
  } else {
    throw new Error("Select a target, a parameter or a bone to key.");
  }
  select(app.selection, keys.slice(-1));
}

/** Keys every bone that IK may move, as it is seen now. */
export async function keyIk() {
  play(false);
  const [asked, time] = [app.work, app.time];
  const offsets = Object.entries(await runTool("holdPose", shownWork()));
  if (offsets.length === 0) throw new Error("IK moves no bone here, so there is nothing to key.");
  if (app.work !== asked) throw new Error("The pose changed before it was keyed. Press Key IK again.");
  edit((work) => {
    keyPending(
      work,
      pendingInClip(work).filter((pending) => isAt(pending, time)),
    );
    for (const [joint, offset] of offsets)
      writeKey(work, bonePath(Number(joint), work), offsetValues(offset), {}, time);
  });
  tell(`Keyed ${offsets.length} ${offsets.length === 1 ? "bone" : "bones"}.`);
}

/** Keys a component's weight to fade from the playhead, and goes to the fade's end. @param {number} index @param {number} weight */
export function fadeTo(index, weight) {
  const from = Math.max(0, Math.min(app.time, length() - FADE));
  const now = app.frame?.statuses[index]?.weight ?? 1;
  edit((work) => {
    settleHandlesOf(work, index);
    const path = weightParameter(work, index);
    changeOwner(work, path, true, (owner) => {
      Object.assign(owner, {
        value: now,
        keys: keysOf(owner).filter((key) => key.time < from || key.time > from + FADE),
      });
    });
    writeKey(work, path, { value: now }, {}, from);
    writeKey(work, path, { value: weight }, {}, from + FADE);
  });
  play(false);
  seek(from + FADE);
}

/** Drops what is pending here, and puts each target with no keys and no parent where it leaves the clip's pose alone. */
export function resetPose() {
  edit((work) => {
    const here = pendingHere(work);
    keepOnly(work, "pending", (pending) => !here.includes(pending));
    for (const index of work.rig.components.keys()) putToSleep(work, index);
    for (const handle of handles()) {
      const [target, home] = [targetAt(work, handle.path), homeOf(handle, app.frame, "before")];
      const sleeps = handle.uses.every((use) => use[0] === "components" && isAsleep(work, Number(use[1])));
      if (!home || target.keys || target.parent || (sleeps && target.space === "travel")) continue;
      changeOwner(work, handle.path, posesOneClip(work, handle), (owner) => Object.assign(owner, home));
    }
  });
}

/** Makes the clip's own version of a target the rig's, and wakes what uses it in every clip. @param {Handle} handle */
export function useInAllClips(handle) {
  editTarget(handle, false, (work) => {
    const users = usersOf(handle);
    const weights = users.map((index) => ["parameters", work.rig.components[index].weight]);
    const together = handles().filter(
      (other) => other === handle || usersOf(other).some((index) => users.includes(index)),
    );
    for (const path of [...together.map((one) => one.path), ...weights].filter((one) => isClipsOwn(work, one))) {
      const own = livePath(work, path);
      put(work, path, get(own, work));
      put(work, own, undefined);
    }
  });
}

/** What a target's first rotation starts from, in its own space: a limb's hand or foot as it is, so that it does not jump. @param {Handle} handle */
export function unturnedRotation(handle) {
  const use = handle.ownUses.find((path) => get([...path.slice(0, 2), "type"]) !== "bend");
  const [tip, placed] = [use && app.frame?.after.world[tipFor(use)], placedOf(handle)];
  if (!placed) return WORLD.rotation;
  return tip && !hasRotation(targetAt(app.work, handle.path))
    ? ownRotation(placed, rotationOf(tip)).toArray()
    : placed.rotation;
}
