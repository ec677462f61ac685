// The page's few decisions of its own.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { Backlog } from "../page/feeds/backlog.js";
import { pictureFor, quarterTurns } from "../page/feeds/camera.js";
import { filming } from "../page/feeds/filming.js";
import { codingOf } from "../page/feeds/grab.js";
import { HalfTheTime } from "../page/feeds/half-the-time.js";
import { Motion } from "../page/feeds/motion.js";
import { halve } from "../page/halving.js";
import { Keeper } from "../page/keeper.js";
import { Speech, bestVoice } from "../page/speech.js";

/** @import { Wants } from "../page/protocol.js" */

/** Of a frame at 720p, in planes and in RGBA. */
const [PLANES, RGBA] = [1.5, 4].map((bytes) => bytes * 1280 * 720);
const isRace = (/** @type {number} */ t) => t >= 6.5 && t < 7.5;

/** A camera at 30 frames a second, on a table where only one race moves, and an engine that takes so long for each.
 * @param {(t: number) => number} costS @param {(t: number) => Wants["tempo"]} tempoAfter */
function referee(costS, bytes = PLANES, tempoAfter = (t) => (isRace(t + 0.15) || isRace(t) ? "race" : "waiting")) {
  /** @type {Backlog<{ t: number }>} */
  const backlog = new Backlog(() => held--);
  let [held, mostHeld, freeAt, lastT] = [0, 0, 0, 0];
  const taken = [];
  for (let ms = 0, count = 0; ms < 20_000; ms++) {
    const now = ms / 1000;
    if (now >= count / 30) {
      held++;
      backlog.add({ t: count / 30 }, bytes, isRace(count++ / 30));
      mostHeld = Math.max(mostHeld, held);
    }
    const frame = now >= freeAt && backlog.take(tempoAfter(lastT));
    if (!frame) continue;
    held--;
    taken.push({ t: frame.t, lagS: now - frame.t, gapS: frame.t - lastT });
    [freeAt, lastT] = [now + costS(frame.t), frame.t];
  }
  return { taken, mostMb: (mostHeld * bytes) / 1e6, longestGapS: Math.max(...taken.map(({ gapS }) => gapS)) };
}

/** Frames take `usualS`, and the first from five seconds on takes `dropS`. @param {number} usualS @param {number} dropS */
function withADrop(usualS, dropS) {
  let isSolved = false;
  return (/** @type {number} */ t) => (t >= 5 && !isSolved ? ((isSolved = true), dropS) : usualS);
}

test("a quick engine gets every frame, and a second's work leaves no hole in what it sees", () => {
  assert.equal(referee(() => 0.02).taken.length, 600);
  const { taken, longestGapS } = referee(withADrop(0.02, 1));
  assert(longestGapS < 0.21, `${longestGapS}`);
  assert(taken.every(({ t, lagS }) => t < 9 || lagS < 0.3));
});

test("a slow engine gets every frame of a race that was run while it solved the drop, and then catches up", () => {
  const { taken, longestGapS } = referee(withADrop(0.05, 3));
  assert.equal(taken.filter(({ t }) => isRace(t)).length, 30);
  assert(longestGapS < 0.21, `${longestGapS}`);
  assert(taken.every(({ t, lagS }) => t < 16 || lagS < 0.5));
  const inLargeFrames = referee(withADrop(0.05, 3), RGBA).taken.filter(({ t }) => isRace(t));
  assert(inLargeFrames.length >= 12, `${inLargeFrames.length}`);
});

test("however slow the engine, memory, gaps and lag are bounded, and a hand is steered by the newest frame", () => {
  for (const costS of [0.05, 0.2, 1, 5]) {
    for (const bytes of [PLANES, RGBA]) {
      const { taken, mostMb, longestGapS } = referee(() => costS, bytes);
      assert(
        taken.slice(1).every(({ gapS }) => gapS > 0) && longestGapS <= 2 * costS + 0.1,
        `${costS}: ${longestGapS}`,
      );
      assert(mostMb <= 80 && taken.every(({ lagS }) => lagS < 8.1), `${costS}: ${mostMb}`);
    }
    const steered = referee(
      () => costS,
      PLANES,
      () => "steering",
    );
    assert(steered.taken.every(({ lagS }) => lagS < 0.04));
  }
});

test("a small thing that moves is told from a camera's noise", () => {
  const [motion, width, height] = [new Motion(), 640, 360];
  const frame = (/** @type {number} */ left, /** @type {number} */ noise) => {
    const isBall = (/** @type {number} */ at) => Math.hypot((at % width) - left, at / width - 100) < 10;
    const levels = Array.from({ length: width * height }, (_, at) => (isBall(at) ? 60 : 180) + ((at * noise) % 11));
    return { data: Uint8ClampedArray.from(levels.flatMap((level) => [0, level, 0, 255])), width, height };
  };
  motion.isIn(frame(200, 1));
  assert.deepEqual(
    [frame(200, 3), frame(215, 5), frame(215, 7)].map((image) => motion.isIn(image)),
    [false, true, false],
  );
});

test("a quick phone takes every frame, and a slow one leaves half its time free", () => {
  const takenOf300 = (/** @type {number} */ costMs) => {
    const share = new HalfTheTime();
    const times = Array.from({ length: 300 }, (_, frame) => (frame * 1000) / 30);
    return times.filter((ms) => share.isFree(ms) && (share.note(ms, ms + costMs), true)).length;
  };
  assert.equal(takenOf300(12), 300);
  assert(Math.abs(takenOf300(45) - 100) < 10);
});

test("frames stay fixed to the phone however its screen turns", () => {
  const angles = [0, 90, 180, 270];
  assert.deepEqual(
    angles.map((angle) => quarterTurns(angle, 90, false)),
    [1, 0, 3, 2],
  );
  assert.deepEqual(
    angles.map((angle) => quarterTurns(angle, 90, true)),
    [3, 0, 1, 2],
  );
  assert.deepEqual(
    angles.map((angle) => quarterTurns(angle, 0, false)),
    [0, 3, 2, 1],
  );
});

test("a phone takes 1080p unless it is short of cores or of memory", () => {
  const devices = [
    { hardwareConcurrency: 4 },
    { hardwareConcurrency: 8, deviceMemory: 8 },
    { hardwareConcurrency: 8, deviceMemory: 4 },
    { hardwareConcurrency: 2 },
  ];
  assert.deepEqual(
    devices.map((device) => pictureFor(device).height),
    [1080, 1080, 720, 720],
  );
});

test("a voice on the device is preferred, and then the user's own accent", () => {
  const voice = (/** @type {string} */ lang, localService = true) => ({
    lang,
    localService,
    default: !localService,
    name: "",
    voiceURI: "",
  });
  const voices = [voice("fr-CA", false), voice("en-US"), voice("fr_FR"), voice("en-GB"), voice("fra")];
  assert.equal(bestVoice(voices, "fr", ["fr-CA"]), voices[2]);
  assert.equal(bestVoice(voices, "en", ["en-GB"]), voices[3]);
  assert.equal(bestVoice(voices, "zh", []), undefined);
});

test("no word goes to a voice that is not on the device, or to the browser's own choice, unless allowed", async () => {
  /** @type {string[]} */
  const spoken = [];
  const voices = [
    { lang: "fr-FR", localService: false },
    { lang: "zh-CN", localService: false },
  ];
  Object.assign(globalThis, {
    addEventListener() {},
    document: { documentElement: { lang: "fr" } },
    SpeechSynthesisUtterance: class {
      /** @param {string} text */
      constructor(text) {
        this.text = text;
      }
    },
    speechSynthesis: {
      getVoices: () => voices,
      /** @param {{ text: string, lang: string, onend(): void }} utterance */
      speak(utterance) {
        spoken.push(`${utterance.lang} ${utterance.text}`);
        utterance.onend();
      },
    },
  });
  Object.defineProperty(globalThis, "navigator", { value: { languages: ["fr-FR"] } });
  const phrases = [
    { text: "Bravo", language: "fr", otherwise: null, sound: null },
    { text: "李明", language: "zh", otherwise: "Li Ming", sound: null },
  ];
  const say = async (/** @type {boolean} */ online) => [
    await new Speech().say({ phrases, rate: 1, volume: 1, online }),
    ...spoken.splice(0),
  ];
  assert.deepEqual(await say(false), [false]);
  assert.deepEqual(await say(true), [true, "fr-FR Bravo", "fr-FR Li Ming"]);
  voices.push({ lang: "fr-CA", localService: true });
  assert.deepEqual(await say(false), [true, "fr-CA Bravo", "fr-CA Li Ming"]);
});

test("every deletion that is not stored is told, and a store that is full still deletes", async () => {
  const [bytes, stored] = [new Uint8Array(1), new Set(["match"])];
  let isBroken = true;
  const keeper = new Keeper(async (changes) => {
    assert(!isBroken && (stored.size === 0 || ![...changes.values()].includes(bytes)));
    for (const [path, contents] of changes) stored[contents ? "add" : "delete"](path);
  });
  /** @type {import("../page/keeper.js").Changes} */
  const changes = new Map([["settings", bytes]]);
  assert.deepEqual([await keeper.keep(changes, false), await keeper.keep(changes, false)], ["unstored", undefined]);
  changes.set("match", undefined);
  assert.deepEqual([await keeper.keep(changes, true), await keeper.keep(changes, true)], ["undeleted", "undeleted"]);
  isBroken = false;
  assert.deepEqual([await keeper.keep(changes, true), [...stored], changes.size], [undefined, ["settings"], 0]);
  keeper.canStore = false;
  assert.equal(await keeper.keep(changes, true), "undeleted");
});

test("a clip says how fast it was filmed, as text or as a float, and any other file nothing", async () => {
  const fixture = (/** @type {string} */ name) =>
    readFileSync(new URL(`../../tests/fixtures/media/${name}`, import.meta.url));
  const of = (/** @type {Uint8Array} */ bytes) => filming(new Blob([new Uint8Array(bytes)]));
  const slow = fixture("slow-motion.mp4");
  assert.deepEqual(await of(slow), { fps: 120, slowed: 4 });
  const at = slow.indexOf("120.000000");
  slow[at - 5] = 23;
  for (const [fps, slowed] of [
    [240, 8],
    [60, 1],
  ]) {
    slow.writeFloatBE(fps, at);
    assert.deepEqual(await of(slow), { fps, slowed });
  }
  for (const other of [...["b-frames.mp4", "hevc.mov", "vp9.webm", "card.jpg"].map(fixture), slow.subarray(0, at)]) {
    const { fps, slowed } = await of(other);
    assert.deepEqual([fps, slowed], [undefined, 1]);
  }
});

test("a camera's planes give back the colours that ffmpeg coded", () => {
  const colors = [
    [255, 0, 0],
    [0, 255, 0],
    [20, 40, 230],
    [0, 0, 0],
    [255, 255, 255],
    [200, 130, 60],
  ];
  // Each colour is a band, so that the planes of colour lose nothing in its middle.
  const input = Buffer.from(
    colors.flatMap((color) =>
      Array(16 * 16)
        .fill(color)
        .flat(),
    ),
  );
  for (const [format, pixels, matrix, fullRange] of /** @type {const} */ ([
    ["I420", "yuv420p", "smpte170m", false],
    ["NV12", "nv12", "bt709", false],
    ["I420", "yuv420p", "bt470bg", true],
    ["I420", "yuv420p", null, null],
  ])) {
    const coder = `scale=out_color_matrix=${matrix === "bt709" ? matrix : "bt601"}:out_range=${fullRange ? "pc" : "tv"}`;
    const args = `-v error -f rawvideo -pix_fmt rgb24 -s 16x96 -i - -vf ${coder} -pix_fmt ${pixels} -f rawvideo -`;
    const [coding, rgba] = [codingOf({ format, colorSpace: { matrix, fullRange } }), new Int32Array(8 * 48)];
    const data = new Uint8ClampedArray(execFileSync("ffmpeg", args.split(" "), { input }));
    halve({ data, width: 16, height: 96, coding }, rgba);
    colors.forEach((color, band) => {
      const got = new Uint8Array(rgba.buffer, 4 * (64 * band + 36), 4);
      assert(
        [...color, 255].every((level, channel) => Math.abs(level - got[channel]) <= 2),
        `${matrix}: ${got} for ${color}`,
      );
    });
  }
});
