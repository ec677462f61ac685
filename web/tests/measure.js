// Measures the page against the native program, on the reference benchmark. docs/benchmarks.md has the method.
//
//     node web/tests/measure.js games BENCH [--only dog-rush/plain]... [--slowed 4] [--cores 4] [--firefox] [--minutes 60]
//     node web/tests/measure.js drops BENCH
//     node web/tests/measure.js size

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";

// From 1.65 on, Playwright sends a command that Firefox ESR does not know.
import { firefox } from "playwright-core";

import { Phone, SITE, TARGET, onPath, withCores } from "./site.js";

/** @typedef {{ t: number, what: string, lagS?: number }} Call */

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: "string", multiple: true },
    slowed: { type: "string", default: "1" },
    cores: { type: "string", default: "2" },
    firefox: { type: "boolean" },
    minutes: { type: "string" },
    native: { type: "string", default: path.join(TARGET, "release/pugeye") },
  },
});
const CATCHING_UP_MS = 2000;
/** Nobody waves in these games, so the first frame is held for this long while the seats are set from the menu. */
const SEATING_S = 8;
const [suite, bench] = positionals;
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "pugeye-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true }));

/** @param {string[]} args */
const native = (...args) => execFileSync(flags.native, args, { encoding: "utf8", stdio: ["ignore", "pipe", "ignore"] });
/** @param {string} text @returns {any[]} */
const jsonLines = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const median = (/** @type {number[]} */ values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Whatever a line of the benchmark's answers, of `--json` or of a journal says was seen. @param {any} line @param {string} player @returns {string} */
function inWords({ event, kind = event, dog, color, dice, colors = dice }, player) {
  if (kind === "roll") return `${player} rolled ${colors.toSorted()}`;
  if (kind === "reveal") return `a tongue was ${color}`;
  return kind === "pull" ? `${player} pulled ${dog}` : "";
}

/** Takes out of `calls` the one that tells of the same moment, if there is one. @param {Call[]} calls @param {Call} wanted */
function takeMatch(calls, { t, what }) {
  const index = calls.findIndex((call) => call.what === what && call.t > t - 1 && call.t < t + 8);
  return index < 0 ? undefined : calls.splice(index, 1)[0];
}

/** Chromium's own throttle spares workers, so the page's processes are stopped for most of every few milliseconds.
 * @param {Phone} phone @param {number} times */
async function slowDown(phone, times) {
  const pids = await renderers(phone);
  const signal = (/** @type {NodeJS.Signals} */ name) => pids.forEach((pid) => process.kill(pid, name));
  let isOn = times > 1;
  const over = (async () => {
    while (isOn) {
      const start = performance.now();
      await pause(4);
      const ranMs = performance.now() - start;
      signal("SIGSTOP");
      await pause((times - 1) * ranMs);
      signal("SIGCONT");
    }
  })();
  return () => ((isOn = false), over);
}

/** @param {Phone} phone */
async function renderers(phone) {
  if (flags.firefox) return [];
  const { processInfo } = await (await phone.browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  return processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
}

/** The most that the page's process holds that is not shared with other programs, in MB. @param {number[]} pids */
function privateMb(pids) {
  const held = (/** @type {number} */ pid) => [
    ...fs.readFileSync(`/proc/${pid}/status`, "utf8").matchAll(/Rss(?:Anon|Shmem):\s+(\d+)/g),
  ];
  return Math.round(Math.max(0, ...pids.map((pid) => held(pid).reduce((sum, [, kb]) => sum + Number(kb) / 1000, 0))));
}

/** Firefox plays no file as its camera, so a video stands in for one. */
function filmAsCamera() {
  MediaDevices.prototype.getUserMedia = async () => {
    const video = Object.assign(document.createElement("video"), { muted: true, loop: true });
    video.src = URL.createObjectURL(await (await fetch("film.mp4")).blob());
    await video.play();
    // Its stream does not keep it from being collected.
    Object.assign(globalThis, { video });
    return /** @type {any} */ (video).captureStream();
  };
}

/** Notes when each frame goes to the engine. */
function noteFrames() {
  const [post, sent] = [Worker.prototype.postMessage, /** @type {number[][]} */ ([])];
  Object.assign(globalThis, { sent });
  /** @this {Worker} @param {{ frame?: { t: number } }} request @param {any} [transfer] */
  Worker.prototype.postMessage = function (request, transfer) {
    if (request.frame && sent.length < 10_000) sent.push([request.frame.t, performance.now() / 1000]);
    post.call(this, request, transfer);
  };
}

/** How long after the frame at `t` was taken the engine had done with it. @param {number[][]} sent @param {number} t */
function lagAt(sent, t) {
  const originS = Math.min(...sent.map(([t, atS]) => atS - t));
  return (sent.find(([later]) => later > t + 0.001)?.[1] ?? NaN) - originS - t;
}

/** @param {string} table @param {string} game @param {any} truth @param {string} profile */
async function refereeOnThePage(table, game, truth, profile) {
  const film = path.join(scratch, flags.firefox ? "film.mp4" : "film.y4m");
  const held = `-vf tpad=start_duration=${SEATING_S}:start_mode=clone -pix_fmt yuv420p -crf 12`.split(" ");
  execFileSync("ffmpeg", ["-v", "error", "-y", "-i", path.join(table, "game.mp4"), ...held, film]);
  const browser = flags.firefox
    ? await firefox.launch({ channel: "moz-firefox", executablePath: onPath("firefox-esr") })
    : undefined;
  const script = `${withCores(Number(flags.cores))} (${noteFrames})()`;
  const phone = await Phone.open({ film, browser, script, extras: { "film.mp4": film } });
  try {
    const { page } = phone;
    await phone.button("History").waitFor();
    const lineup = Object.entries(truth.players).map(([name, seat]) => `{ name = "${name}", seat = ${seat} }`);
    const rules =
      game === "dog-rush"
        ? `dogs = ${JSON.stringify(truth.rounds[0].leads.map((/** @type {any} */ lead) => lead.dog))}`
        : `steal = ${truth.steal}`;
    const settings = `version = 1\ncamera = { source = "" }\n[${game.replace("-", "_")}]\n${rules}\nplayers = [${lineup}]\n`;
    await phone.store({ "config/settings.toml": settings, [`config/${game}.toml`]: fs.readFileSync(profile, "utf8") });
    await page.reload();
    // Firefox says that it has reloaded while the old page is still there.
    await phone.sees(Object.keys(truth.players)[0]);
    if (flags.firefox) await page.evaluate(filmAsCamera);
    await phone.tap(game === "dog-rush" ? "Play Dog Rush" : "Play Tongues Out!");
    await page.locator(".live").waitFor();
    await phone.until("sent.length > 0");
    const [names, startMs] = [Object.keys(truth.players), Date.now() + 1000 * SEATING_S];
    const seats = names.flatMap((name) => ["more", "less"].map((way) => new RegExp(`^${name}'s seat.*${way}`)));
    await phone.tap("Menu", ...seats, "Close");
    await pause(startMs - Date.now() - 1000);

    const [pids, speedUp] = [await renderers(phone), await slowDown(phone, Number(flags.slowed))];
    const [end, memory] = [startMs + 1000 * (flags.minutes ? 60 * Number(flags.minutes) : truth.seconds + 1), [0]];
    while (Date.now() < end) {
      await pause(Math.min(2000, end - Date.now()));
      memory.push(privateMb(pids));
      if (flags.minutes && (await phone.button("Play again").isVisible())) await phone.tap("Play again");
    }
    await speedUp();
    await pause(CATCHING_UP_MS);
    const [journal] = Object.entries(await phone.stored())
      .filter(([name]) => name.endsWith(".jsonl"))
      .map(([, text]) => jsonLines(text));
    const sent = await page.evaluate("sent");
    const calls = journal
      .filter(({ entry }) => entry === "play")
      .map(({ t, deed }) => ({ t: t - SEATING_S, what: inWords(deed, names[deed.player]), lagS: lagAt(sent, t) }));
    if (phone.errors.length) console.log(phone.errors);
    const tenths = Array.from({ length: 10 }, (_, tenth) =>
      Math.max(...memory.slice((tenth * memory.length) / 10, ((tenth + 1) * memory.length) / 10)),
    );
    return {
      calls: calls.filter(({ what, t }) => what && t < truth.seconds),
      tenths,
      spoken: await phone.spoken(),
    };
  } finally {
    await phone.close();
  }
}

async function games() {
  const all = ["dog-rush", "tongues-out"].flatMap((game) =>
    fs.readdirSync(path.join(bench, game)).map((name) => `${game}/${name}`),
  );
  for (const name of flags.only ?? all.filter((name) => fs.existsSync(path.join(bench, name, "game.json")))) {
    const [table, game, profile] = [path.join(bench, name), name.split("/")[0], path.join(scratch, "profile.toml")];
    const truth = JSON.parse(fs.readFileSync(path.join(table, "game.json"), "utf8"));
    native(
      "calibrate",
      "--game",
      game,
      "--empty",
      `${table}/empty.jpg`,
      "--pieces",
      `${table}/pieces.jpg`,
      "--out",
      profile,
    );
    const players = Object.entries(truth.players)
      .map((player) => player.join("@"))
      .join();
    /** @type {any[] | undefined} */
    const rounds = truth.rounds;
    const rules = rounds
      ? [
          "--calls",
          rounds.map(({ called }) => called).join(),
          "--dogs",
          rounds[0].leads.map((/** @type {any} */ lead) => lead.dog).join(),
        ]
      : ["--steal"].filter(() => truth.steal);
    const told = native(
      "referee",
      "--game",
      game,
      "--calibration",
      profile,
      "--source",
      `${table}/game.mp4`,
      "--players",
      players,
      ...rules,
      "--json",
    );
    /** @param {any[]} lines @returns {Call[]} */
    const asCalls = (lines) =>
      lines.map((line) => ({ t: line.t, what: inWords(line, line.player) })).filter(({ what }) => what);
    const firstPulls = rounds
      ?.filter(({ kind }) => kind !== "dead heat")
      .map(({ pulls }) => ({ ...pulls[0], kind: "pull" }));
    const [real, theirs] = [asCalls(firstPulls ?? truth.events), asCalls(jsonLines(told))];

    const { calls: ours, tenths, spoken } = await refereeOnThePage(table, game, truth, profile);
    const outcomes = real.map((event) => ({
      event,
      byNative: takeMatch(theirs, event),
      byPage: takeMatch(ours, event),
    }));
    const made = outcomes.filter(({ byNative }) => byNative);
    const delays = outcomes.flatMap(({ event, byPage }) => (byPage ? [byPage.t + (byPage.lagS ?? 0) - event.t] : []));
    console.log(
      `${name}: ${made.filter(({ byPage }) => byPage).length} of the native program's ${made.length} right calls, and ${ours.length} wrong (natively ${theirs.length}); ${delays.length} of all ${real.length}, in a median of ${median(delays)?.toFixed(2)} s`,
    );
    if (!flags.firefox) console.log(`  peak MB in each tenth of the time: ${tenths.join(" ")}`);
    for (const { event } of made.filter(({ byPage }) => !byPage))
      console.log(`  not called: ${event.what} at ${event.t} s`);
    for (const { what, t } of ours) console.log(`  wrong: ${what} at ${t} s`);
    if (process.env.VERBOSE) console.log(spoken);
  }
}

/** The first photo of each table, judged on the page and by `pugeye inspect`. */
async function drops() {
  const photos = fs
    .readdirSync(path.join(bench, "dog-rush"))
    .map((table) => path.join(bench, "dog-rush", table, "01.jpg"));
  /** The time for each photo, without that of starting. @param {string[]} pinning */
  const nativeMs = (...pinning) => {
    const [once, twice] = [photos, [...photos, ...photos]].map((files) => {
      const [start, [program, ...args]] = [
        performance.now(),
        [...pinning, flags.native, "inspect", "--game", "dog-rush", "--json", ...files],
      ];
      execFileSync(program, args);
      return performance.now() - start;
    });
    return (twice - once) / photos.length;
  };
  const [onAll, onOne] = [nativeMs(), nativeMs("taskset", "--cpu-list", "0")];
  const phone = await Phone.open();
  await phone.tap("Judge a photo or a clip");
  const times = [];
  for (const photo of [photos[0], ...photos]) {
    const before = (await phone.spoken()).length;
    await phone.page.getByLabel("Choose a photo or a clip").setInputFiles(photo);
    await phone.until(`notes.spoken.slice(${before}).some((sentence) => /^I (followed|found)/.test(sentence))`);
    times.push(Number(await phone.page.workers()[0].evaluate("performance.getEntriesByName('see')[0].duration")));
  }
  await phone.close();
  const mean = times.slice(1).reduce((sum, ms) => sum + ms) / photos.length;
  console.log(
    `a drop: ${mean.toFixed(0)} ms on the page (median ${median(times.slice(1)).toFixed(0)}, the very first ${times[0].toFixed(0)})`,
  );
  for (const [cores, ms] of Object.entries({ "all cores": onAll, "one core": onOne }))
    console.log(`  ${(mean / ms).toFixed(2)} times the native ${ms.toFixed(0)} ms on ${cores}`);
}

function size() {
  const names = fs.readdirSync(SITE, { recursive: true, encoding: "utf8" }).map((name) => path.join(SITE, name));
  // A browser loads one of the two builds, and the speech model only when it is asked for.
  const isLoaded = (/** @type {string} */ name) => fs.statSync(name).isFile() && !/relaxed\.wasm$|\.bin$/.test(name);
  const files = names.filter(isLoaded).map((name) => fs.readFileSync(name));
  const mb = (/** @type {Buffer[]} */ all) => (all.reduce((sum, { length }) => sum + length, 0) / 1e6).toFixed(1);
  console.log(`${files.length} files: ${mb(files)} MB, or ${mb(files.map((file) => gzipSync(file)))} MB with gzip`);
}

const run = { games, drops, size }[suite];
if (run && (bench || run === size)) await run();
else throw new Error("give `games BENCH`, `drops BENCH` or `size`");
