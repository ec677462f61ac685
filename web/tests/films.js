// Simulated games as files that Chromium can play as its camera. They are made once for each build.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";

import { BarePage, Film } from "./engine.js";
import { SITE, TARGET } from "./site.js";

const FOLDER = path.join(TARGET, "web-films");
/** The seed of the demo that the first screen offers. */
const SEED = 1;
/** The engine gets this many times as long as it took without a browser. */
const HEADROOM = 2.5;

/** `said` has each frame's new caption, and `workS` is how long the engine took over them all.
 * @typedef {{ said: string[], fps: number, lengthS: number, workS: number }} Take */

/** One round of Dog Rush, up to the bare table before the next. The camera plays it over and over. */
export const dogRush = () => filmOf("dog-rush", "Dog Rush", 20, (said) => /pulled the.*Find the/.test(said.join()));

/** Until someone has four pugs, which with a head start of two wins. */
export const tonguesOut = () =>
  filmOf("tongues-out", "Tongues Out!", 15, (said) => said.slice(0, -45).some((line) => /\b4 pugs/.test(line)));

/**
 * Films a game's demo until `isOver` says so, and notes what the referee says of it when it misses no frame.
 * @param {string} game @param {string} title @param {number} fps @param {(said: string[]) => boolean} isOver
 * @returns {Promise<Take & { clip: string }>}
 */
async function filmOf(game, title, fps, isOver) {
  const [clip, notes] = ["mp4", "json"].map((type) => path.join(FOLDER, `${game}.${type}`));
  const builtAt = process.env.KEEP_FILMS ? 0 : fs.statSync(path.join(SITE, "engine/plain.wasm")).mtimeMs;
  if (!fs.existsSync(notes) || fs.statSync(notes).mtimeMs < builtAt) {
    fs.mkdirSync(FOLDER, { recursive: true });
    fs.writeFileSync(notes, JSON.stringify(await shoot(game, title, fps, isOver, clip)));
  }
  return { clip, ...JSON.parse(fs.readFileSync(notes, "utf8")) };
}

/** @param {string} game @param {string} title @param {number} fps @param {(said: string[]) => boolean} isOver @param {string} clip
 * @returns {Promise<Take>} */
async function shoot(game, title, fps, isOver, clip) {
  const [table, page] = [new Film(game, SEED), new BarePage("en")];
  page.tap(`Watch the demo: ${title}`);
  let pixels = table.shoot();
  const [width, height] = [table.width, (pixels?.length ?? 0) / 4 / table.width];
  const raw = `-f rawvideo -pix_fmt rgba -s ${width}x${height} -r ${fps} -i -`;
  const args = `-v error -y ${raw} -pix_fmt yuv420p -preset ultrafast -crf 12`.split(" ");
  const ffmpeg = spawn("ffmpeg", [...args, clip], { stdio: ["pipe", "inherit", "inherit"] });
  const said = [];
  let workS = 0;
  for (; pixels && !isOver(said); pixels = table.shoot()) {
    const start = performance.now();
    page.see(pixels, width, height, table.t);
    said.push(page.said());
    workS += (performance.now() - start) / 1000;
    if (!ffmpeg.stdin.write(pixels)) await once(ffmpeg.stdin, "drain");
  }
  ffmpeg.stdin.end();
  await once(ffmpeg, "exit");
  return { said, fps, lengthS: said.length / fps, workS };
}

/**
 * The clip as a camera, in the slow motion that this machine needs. The page's clock for frames is slowed to match,
 * so a slow machine takes longer over the same game. `measure.js` is what holds the page to real time.
 * @param {Take & { clip: string }} take
 */
export function asCamera({ clip, fps, lengthS, workS }) {
  const slowness = Math.ceil((HEADROOM * workS) / lengthS);
  const film = clip.replace(/mp4$/, "y4m");
  execFileSync("ffmpeg", ["-v", "error", "-y", "-r", `${fps}/${slowness}`, "-i", clip, film]);
  return { film, script: `(${slowTheFramesClock})(${slowness})`, lengthS: lengthS * slowness };
}

/** @param {number} slowness */
function slowTheFramesClock(slowness) {
  const { requestVideoFrameCallback } = HTMLVideoElement.prototype;
  HTMLVideoElement.prototype.requestVideoFrameCallback = function (/** @type {VideoFrameRequestCallback} */ callback) {
    return requestVideoFrameCallback.call(this, (now, frame) =>
      callback(now, { ...frame, captureTime: (frame.captureTime ?? NaN) / slowness }),
    );
  };
}

/** One of a clip's frames, as a photo. @param {string} clip @param {number} t */
export function photoOf(clip, t) {
  const buffer = execFileSync("ffmpeg", ["-i", clip, ...`-v error -ss ${t} -frames:v 1 -q:v 2 -f mjpeg -`.split(" ")]);
  return { name: "photo.jpg", mimeType: "image/jpeg", buffer };
}

/** @typedef {(answers: string[], question: string) => string} Choose */

/** How children answer about a round in which this player pulled this dog.
 * @param {string} player @param {string} dog @returns {Choose} */
export const truthfully = (player, dog) => (answers, question) => {
  if (answers.includes("Yes"))
    return new RegExp(`(did|pull) the ${dog} dog|Was it ${player}`).test(question) ? "Yes" : "No";
  return answers.find((one) => one === player || one === dog) ?? answers[0];
};
