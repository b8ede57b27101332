// An independent VMC sender and receiver, built on the npm package osc. It uses only loopback ports that the system picks.
//
// Its arguments are pairs of a recording and the share of its packets that are lost or sent late. It prints a port for
// each pair, reads a line with as many ports, and streams each recording to its port in real time. Beside each recording
// it then writes the joints that came back, a line for each frame: the time, and each bone's name and place in Unity's axes.
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { Matrix4, Quaternion, Vector3 } from "three";

const osc = createRequire(import.meta.url)("osc");
const LOOPBACK = "127.0.0.1";

/** @typedef {{address: string, args: {type: string, value: any}[]}} Message */

/** Unity's humanoid, as chains from the top down. A bone that is not sent is passed over. */
const CHAINS = [
  ["root", "Hips", "Spine", "Chest", "UpperChest", "Neck", "Head"],
  ...["Left", "Right"].flatMap((side) => [
    ["Hips", ...["UpperLeg", "LowerLeg", "Foot", "Toes"].map((part) => side + part)],
    ["UpperChest", ...["Shoulder", "UpperArm", "LowerArm", "Hand"].map((part) => side + part)],
    ...["Thumb", "Index", "Middle", "Ring", "Little"].map((finger) => [
      `${side}Hand`,
      ...["Proximal", "Intermediate", "Distal"].map((part) => side + finger + part),
    ]),
  ]),
];

/** @param {Message[]} messages one frame */
function joints(messages) {
  const sent = new Map(
    messages
      .filter(({ address }) => address.endsWith("/Pos"))
      .map(({ args }) => [args[0].value, args.slice(1).map((arg) => arg.value)]),
  );
  const world = new Map();
  const cells = [messages.find(({ address }) => address === "/VMC/Ext/T")?.args[0].value];
  for (const chain of CHAINS) {
    let above = new Matrix4();
    for (const bone of chain) {
      const local = sent.get(bone);
      if (!world.has(bone) && local) {
        const one = new Vector3(1, 1, 1);
        const own = new Matrix4().compose(new Vector3().fromArray(local), new Quaternion().fromArray(local, 3), one);
        above = own.premultiply(above);
        cells.push(bone, ...new Vector3().setFromMatrixPosition(above).toArray());
      }
      above = world.get(bone) ?? above;
      world.set(bone, above);
    }
  }
  return cells.join(" ");
}

/** @param {string} file a recording in right-handed axes, whose devices share their times */
function frames(file) {
  /** @type {Map<number, Message[]>} */
  const byTime = new Map();
  for (const row of readFileSync(file, "utf8").trim().split("\n").slice(1)) {
    const [time, device, ...cells] = row.split(",");
    const [x, y, z, qx, qy, qz, qw] = cells.map(Number);
    const messages = byTime.get(Number(time)) ?? [
      { address: "/VMC/Ext/T", args: [{ type: "f", value: Number(time) }] },
    ];
    const numbers = [x, y, -z, -qx, -qy, qz, qw].map((value) => ({ type: "f", value }));
    messages.push({ address: "/VMC/Ext/Tra/Pos", args: [{ type: "s", value: device }, ...numbers] });
    byTime.set(Number(time), messages);
  }
  return byTime;
}

/** @param {string} file @param {number} spoilt */
async function open(file, spoilt) {
  const port = new osc.UDPPort({ localAddress: LOOPBACK, localPort: 0, metadata: true });
  /** @type {string[]} */
  const lines = [];
  port.on("bundle", (/** @type {{packets: Message[]}} */ bundle) => lines.push(joints(bundle.packets)));
  await new Promise((ready) => port.on("ready", ready).open());
  return { file, spoilt, port, lines };
}

/** @param {Awaited<ReturnType<typeof open>>} job @param {number} to */
async function stream({ file, spoilt, port, lines }, to) {
  const all = frames(file);
  const start = performance.now();
  let seed = 21;
  let late = null;
  for (const [time, packets] of all) {
    await sleep(start + 1000 * time - performance.now());
    const bundle = { timeTag: osc.timeTag(0), packets };
    seed = (seed * 48271) % 2147483647;
    const luck = time > 0 ? seed / 2147483647 : 1;
    if (luck >= spoilt) {
      port.send(bundle, LOOPBACK, to);
      if (late) port.send(late, LOOPBACK, to);
      late = null;
    } else if (luck >= spoilt / 2) {
      late = bundle;
    }
  }
  for (let heard = -1; heard < lines.length; await sleep(1000)) heard = lines.length;
  port.close();
  writeFileSync(`${file}.joints`, lines.join("\n"));
}

const args = process.argv.slice(2);
const jobs = await Promise.all(args.flatMap((file, i) => (i % 2 ? [] : [open(file, Number(args[i + 1]))])));
console.log(jobs.map(({ port }) => port.socket.address().port).join(" "));
for await (const line of createInterface({ input: process.stdin })) {
  await Promise.all(line.split(" ").map((to, i) => stream(jobs[i], Number(to))));
}
