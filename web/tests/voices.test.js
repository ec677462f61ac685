// The referee's voice, and the players'.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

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

test("a site without the speech model says so, and the match goes on", async () => {
  const extras = { "hearing/vocab.json": path.join(SITE, "none") };
  await Phone.during({ files: LISTENING, extras }, async (phone) => {
    await phone.tap(...BY_HAND);
    await phone.sees("was made without hearing");
    await phone.tap("OK", "red", "Player 1", "red");
    await phone.sees("Player 1 has 2 bones.");
    assert.match(phone.host.missing.splice(0).join(), /^[^,]*vocab.json$/);
    phone.errors = phone.errors.filter((error) => !error.includes("404"));
  });
});

const skip = !fs.existsSync(path.join(SITE, "hearing/model.safetensors")) && "it needs scripts/test-web --hearing";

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
