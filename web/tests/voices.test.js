// The referee's voice, and the players'.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { ipad } from "./ipad.js";
import { Phone, SITE, TARGET, launchChromium } from "./site.js";

const LISTENING = { "config/settings.toml": "version = 1\nhearing.on = true" };
const BY_HAND = ["Play Dog Rush", "Keep score without a camera", "Start!"];

/** A voice that does not finish a sentence until it is let go. */
function heldVoice() {
  const speak = speechSynthesis.speak;
  const voice = { isHeld: false, held: /** @type {SpeechSynthesisUtterance[]} */ ([]) };
  speechSynthesis.speak = (utterance) => void (voice.isHeld ? voice.held.push(utterance) : speak(utterance));
  Object.assign(globalThis, { voice });
}

test("a verdict that the next call catches unsaid is still said, and first", async () => {
  await Phone.during({ script: heldVoice }, async (phone) => {
    await phone.tap(...BY_HAND, "red", "Player 1");
    await phone.page.evaluate("voice.isHeld = true");
    await phone.tap("red", "blue", "Player 2", "green");
    await phone.page.evaluate(`voice.isHeld = false; notes.spoken = voice.held.map(({ text }) => text)`);
    await phone.hears(/Right.*Player 1.*(Not|No|Wrong).*Player 2/);
  });
});

function onlyAnOnlineVoice() {
  speechSynthesis.getVoices = () => [{ lang: "en-GB", localService: false, default: true, name: "", voiceURI: "" }];
}

test("an online voice is told nothing until the user allows it", async () => {
  await Phone.during({ script: onlyAnOnlineVoice }, async (phone) => {
    await phone.tap(...BY_HAND);
    await phone.sees("no English voice of its own");
    await phone.tap("OK", "red", "Player 1", "red", "Menu", "Settings");
    assert.equal((await phone.spoken()).join(""), "");
    await phone.tick("Allow an online voice");
    await phone.tap("Close", "red", "Player 2", "red");
    await phone.hears(/Player 2/);
  });
});

const BOX = "Listen to the players. No sound is stored or sent.";

/** The site's files for a speech model of these parts, which need be no real one. @param {string[]} parts */
function modelOf(...parts) {
  const hashes = parts.map((part) => createHash("sha256").update(part).digest("hex"));
  const model = { bytes: parts.join("").length, tokens: hashes.slice(0, 1), weights: hashes.slice(1) };
  /** @type {Record<string, Buffer>} */
  const extras = { "hearing/parts.js": Buffer.from(`export const MODEL = ${JSON.stringify(model)};`) };
  const names = hashes.map((hash) => `hearing/${hash}.bin`);
  names.forEach((name, index) => (extras[name] = Buffer.from(parts[index])));
  return { extras, names };
}

test("a site without the speech model does not offer hearing, and plays even if it was on", async () => {
  await Phone.during({ files: LISTENING, extras: modelOf().extras, script: ipad }, async (phone) => {
    await phone.tap(...BY_HAND, "red", "Player 1", "red", "Menu", "Settings");
    await phone.sees("Player 1 has 2 bones.");
    assert.equal(await phone.page.getByLabel(BOX).count(), 0);
    assert(await phone.page.evaluate("ipad.wishes.every((wish) => !wish.audio)"));
  });
});

test("ticking the box asks for the microphone, untreated, and a refusal unticks it", async () => {
  await Phone.during({ extras: modelOf("tokens", "weights").extras, script: ipad }, async (phone) => {
    const { page } = phone;
    await phone.tap("Settings");
    await phone.tick(BOX);
    await phone.until(`ipad.asked === 1 && !ipad.openTracks().length && navigator.audioSession.type === "playback"`);
    const [{ audio }] = await page.evaluate("ipad.wishes");
    assert.deepEqual([audio.autoGainControl, audio.echoCancellation], [false, false]);

    await page.evaluate(() => {
      navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException("", "NotAllowedError"));
    });
    await page.getByLabel(BOX).press("Space");
    await page.getByLabel(BOX).press("Space");
    await phone.sees("This page may not use the microphone");
    assert(!(await page.getByLabel(BOX).isChecked()));
  });
});

test("only the model's parts that came whole are kept, and those of an older model go", async () => {
  const { extras, names } = modelOf("tokens", "first ", "second");
  const [last] = names.slice(-1);
  const whole = extras[last];
  extras[last] = Buffer.from("<h1>Blocked by your school</h1>");
  await Phone.during({ files: LISTENING, extras }, async (phone) => {
    const { page, host } = phone;
    const cache = `caches.open("pugeye hearing")`;
    const kept = () => page.evaluate(`${cache}.then((it) => it.keys()).then((all) => all.map(({ url }) => url))`);
    await page.evaluate(`${cache}.then((it) => it.put("hearing/model.safetensors", new Response("old")))`);
    await phone.tap(...BY_HAND);
    await phone.sees("I could not start to listen");
    assert.deepEqual(
      await kept(),
      names.slice(0, -1).map((name) => host.url + name),
    );

    // Were one that is kept fetched again, it would be missed.
    for (const name of names) delete extras[name];
    extras[last] = whole;
    const weights = `import("./hearing/model.js").then((it) => it.fetchModel()).then(({ weights }) => weights.text())`;
    assert.equal(await page.evaluate(weights), "first second");
  });
});

const PARTS = fs.readdirSync(path.join(SITE, "hearing")).filter((name) => name.endsWith(".bin"));
const skip = !PARTS.length && "it needs scripts/test-web --hearing";

test("the speech model fits a common host", { skip }, () => {
  const sizes = PARTS.map((name) => fs.statSync(path.join(SITE, "hearing", name)).size);
  assert(Math.max(...sizes) <= 20 << 20 && sizes.reduce((sum, size) => sum + size) < 50e6, `${sizes}`);
});

test("a dog that is called aloud is heard", { skip }, async () => {
  const sound = path.join(TARGET, "web-call.wav");
  const input = execFileSync("espeak-ng", ["--stdout", "-s", "140", "the green dog"]);
  execFileSync("ffmpeg", [..."-v error -y -i - -af adelay=2000,apad=pad_dur=9 -ar 48000".split(" "), sound], { input });
  const files = { "config/settings.toml": `${LISTENING["config/settings.toml"]}\ndog_rush.players_call = true` };
  await Phone.during({ files, browser: await launchChromium(undefined, sound) }, async (phone) => {
    await phone.tap(...BY_HAND);
    await phone.sees("Find the green dog!");
    await phone.inspect("listening");
  });
});

/** A browser whose microphone hears these words, over and over. @param {string} words */
function hearing(words) {
  const sound = path.join(TARGET, "web-word.wav");
  const input = execFileSync("espeak-ng", ["--stdout", "-s", "140", words]);
  execFileSync("ffmpeg", [..."-v error -y -i - -af adelay=900,apad=whole_dur=2.5 -ar 48000".split(" "), sound], {
    input,
  });
  return launchChromium(undefined, sound);
}

test("a recorded name is kept, and is played in place of the voice", async () => {
  await Phone.during({ browser: await hearing("Siobhan") }, async (phone) => {
    await phone.tap("Class");
    await phone.page.getByLabel("Type names, or paste a list").fill("Siobhan");
    await phone.tap("Add to the class", "Siobhan", "Record the name", "Keep the recording");
    assert.match(Object.keys(await phone.stored()).join(), /class\/names\/[^,]*\.wav/);
    await phone.page.evaluate(() => {
      AudioBufferSourceNode.prototype.start = function () {
        Object.assign(globalThis, { playedS: this.buffer?.duration });
      };
    });
    await phone.page.evaluate("notes.spoken = []");
    await phone.tap("Hear it");
    await phone.until("globalThis.playedS > 0.2");
    assert.deepEqual(await phone.spoken(), []);
  });
});

test("a child's own word for a colour is learnt", { skip }, async () => {
  await Phone.during({ files: LISTENING, browser: await hearing("banana") }, async (phone) => {
    await phone.tap("Settings");
    // The recording may begin in the middle of the word.
    for (let tries = 0; !/yellow = /.test(Object.values(await phone.stored()).join()); tries++) {
      assert(tries < 5, "nothing was learnt");
      await phone.tap("yellow");
      await phone.page.getByText(/^Say /).waitFor({ state: "detached" });
    }
    assert.match((await phone.stored())["config/settings.toml"], /yellow = \["[a-z]/);
  });
});
