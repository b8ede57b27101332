// Makes one random edit with the page's own actions, and returns its name. The test calls it with a seed for each step.
// biome-ignore lint/correctness/noUnusedVariables: the test appends the call
async function randomEdit(seed) {
  const names = ["state/app", "state/clock", "state/history", "net/link", "view/grips"];
  const rig = ["clips", "following", "handles", "keys", "posing", "structure", "tools"].map((name) => `rig/${name}`);
  const all = await Promise.all([...names, ...rig, "ui/tracks"].map((name) => import(`/js/${name}.js`)));
  const page = Object.assign({}, ...all);
  const { app } = page;
  const { Quaternion, Vector3 } = await import("three");

  let state = seed;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const pick = (items) => items[Math.floor(random() * items.length)];
  const spread = (size) => new Vector3(random(), random(), random()).subScalar(0.5).multiplyScalar(size);
  const turn = () => new Quaternion(...spread(0.6).toArray(), 1).normalize();
  const choose = async (selection) => {
    page.select(selection);
    await page.settled();
  };
  const onHandle = (action) => async () => {
    const handle = pick(page.handles());
    if (!handle) return;
    await choose({ kind: "target", id: handle.id });
    await action(handle);
  };
  const dragged = (action) =>
    onHandle(async (handle) => {
      const grip = page.targetGrip(handle);
      page.takeHold(grip);
      for (let move = 0; move < 2; move++) {
        action(grip);
        await page.settled();
      }
      page.endGesture();
    });
  const onKey = (action) => () => {
    const key = pick(page.rows().flatMap(page.keysIn));
    if (key) action(key);
  };
  const component = () => Math.floor(random() * app.work.rig.components.length);

  const edits = [
    [6, "move", dragged((grip) => grip.moveTo(spread(0.3).add(grip.position)))],
    [2, "turn", dragged((grip) => grip.turnTo(turn().multiply(grip.rotation)))],
    [4, "key", onHandle(page.keySelected)],
    [6, "seek", () => page.seek(random() * page.length())],
    [2, "clip", () => page.showClip(Math.floor(random() * page.clipList().length))],
    [2, "auto key", () => page.setOption("autoKey")],
    [4, "undo", page.undo],
    [2, "redo", page.redo],
    [1, "key IK", page.keyIk],
    [1, "reset", page.resetPose],
    [2, "move key", onKey((key) => page.moveKeys([key], pick(page.frameTimes()) - key.time))],
    [
      2,
      "delete key",
      onKey((key) => {
        page.select(app.selection, [key]);
        page.deleteSelection();
      }),
    ],
    [
      3,
      "turn bone",
      async () => {
        const joint = pick(Object.values(app.model.slots).slice(0, 20));
        await choose({ kind: "bone", joint });
        page.turnBone(joint, new Quaternion(...app.frame.bone.rotation).multiply(turn()).toArray());
      },
    ],
    [
      1.5,
      "follow",
      onHandle((handle) => page.follow(handle, pick([{}, { space: "travel" }, { parent: "chest" }, { parent: pick(page.possibleLeaders(handle)) }]))),
    ],
    [1, "rename", onHandle(({ name }) => name && page.rename("targets", name, `name ${seed}`))],
    [0.4, "remove", onHandle(page.deleteSelection)],
    [0.5, "add target", () => page.addTarget()],
    [0.5, "all clips", onHandle(page.useInAllClips)],
    [1, "fade", () => page.fadeTo(component(), pick([0, 1]))],
    [0.5, "reorder", () => page.reorder(component(), pick([-1, 1]))],
    [0.5, "length", () => page.setField([...page.entryPath(app.work), "duration"], pick([undefined, 1.5, 3]))],
    [0.7, "edit clip", () => page.setClipEdit(...pick([["mirror", true], ["mirror", false], ["start", 0.2], ["start", 0]]))],
  ];
  // The first draw of near seeds is much the same.
  random();
  let left = random() * edits.reduce((sum, [weight]) => sum + weight, 0);
  const [, name, action] = edits.find(([weight]) => {
    left -= weight;
    return left < 0;
  });
  await action();
  await page.settled();
  return name;
}
