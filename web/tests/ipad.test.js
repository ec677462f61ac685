// What Safari on an iPhone or an iPad does differently, against a stand-in.

import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";

import { LONGEST_STANDBY_MS } from "../page/feeds/standby.js";
import { ipad } from "./ipad.js";
import { Phone, TWO_PLAYERS } from "./site.js";

/** Notes each frame that goes to the engine: its time, and which of its corners are red. */
function notingFrames() {
  const [post, seen] = [Worker.prototype.postMessage, /** @type {{ t: number, red: string }[]} */ ([])];
  Object.assign(globalThis, { seen });
  /** @this {Worker} @param {{ frame?: import("../page/protocol.js").Frame }} request @param {any} [transfer] */
  Worker.prototype.postMessage = function (request, transfer) {
    if (request.frame) {
      const { data, width, height } = request.frame.image;
      const corners = [0, width - 1, width * (height - 1), width * height - 1];
      seen.push({ t: request.frame.t, red: corners.map((at) => Number(data[4 * at] > 200)).join("") });
    }
    post.call(this, request, transfer);
  };
}

const script = `(${ipad})(); (${notingFrames})()`;

test("an iPad's picture is upright until play begins and then stays put, and its camera is asked for once", async () => {
  await Phone.during({ script, files: TWO_PLAYERS }, async (phone) => {
    const { page } = phone;
    await phone.tap("Play Dog Rush");
    const redCornerAt = async (/** @type {number} */ degrees) => {
      await page.evaluate(`ipad.turn(${degrees}); seen.length = 0`);
      await phone.until("seen.length > 2");
      return page.evaluate("seen.at(-1).red");
    };
    assert.deepEqual([await redCornerAt(0), await redCornerAt(90)], ["0100", "1000"]);
    await phone.tap("Menu", "Enter a call by hand", "red", "Ana", "red");
    for (const degrees of [180, 270, 0, 90]) assert.equal(await redCornerAt(degrees), "1000", `at ${degrees} degrees`);

    const cameras = () => page.evaluate("ipad.openTracks().map((track) => track.enabled)");
    await phone.tap("Menu", "Home");
    assert.deepEqual(await cameras(), [false], "it waits with its picture off");
    await page.evaluate("ipad.letAMinutePass(); seen.length = 0");
    await phone.tap("Play Dog Rush");
    await phone.until(`seen.at(-1)?.red === "1000"`);
    assert.equal(await page.evaluate("ipad.asked"), 1);

    await phone.tap("Menu", "Home");
    await page.evaluate(`document.dispatchEvent(new Event("visibilitychange"))`);
    assert.deepEqual(await cameras(), [], "another app is in front");

    await phone.tap("Play Dog Rush", "Menu", "Home", "History", "Delete everything", "Delete for good");
    assert.deepEqual(await cameras(), [], "no camera is chosen any more");
  });
});

test("a camera that waits is closed in the end", async () => {
  await Phone.during({ script, files: TWO_PLAYERS }, async (phone) => {
    await phone.page.clock.install();
    await phone.tap("Play Dog Rush");
    await phone.until("seen.length > 0");
    await phone.tap("Menu", "Home");
    assert.equal(await phone.page.evaluate("ipad.openTracks().length"), 1);
    await phone.page.clock.fastForward(LONGEST_STANDBY_MS);
    assert.equal(await phone.page.evaluate("ipad.openTracks().length"), 0);
  });
});

test("an iPad speaks past its silent switch, in a plain voice that is not too fast, and needs no wake lock", async () => {
  const files = { "config/settings.toml": "version = 1\nvoice.speed = 1.6" };
  await Phone.during({ script, files }, async (phone) => {
    await phone.tap("Settings", "Try the voice");
    await phone.until("ipad.audible.length > 0");
    const [{ voice, rate }] = await phone.page.evaluate("ipad.audible");
    assert.deepEqual([voice, rate.toFixed(2)], ["Samantha", "1.20"]);
    await phone.tap("Close", "Play Dog Rush", "Keep score without a camera", "Start!", "red", "Player 1", "red");
    await phone.hears(/Player 1/);
  });
});

test("an iPad is sent to its Camera app to film, and judges the clip in Low Power Mode", async () => {
  await Phone.during({ script }, async (phone) => {
    await phone.tap("Judge a photo or a clip");
    await phone.sees("film with the Camera app");
    assert.equal(await phone.page.locator("[capture][accept*=video]").count(), 0);
    await phone.inspect("ipad-judge");
    const chooser = phone.page.getByLabel("Choose a photo or a clip");
    await chooser.setInputFiles({ name: "notes.mp4", mimeType: "", buffer: Buffer.from("not a picture") });
    await phone.sees("This browser cannot open that file");
    await chooser.setInputFiles(path.join(import.meta.dirname, "../../tests/fixtures/media/slow-motion.mp4"));
    await phone.sees("I found no lead.");
    assert.deepEqual(
      await phone.page.evaluate("seen.map(({ t }) => Math.round(120 * t))"),
      Array.from({ length: 30 }, (_, frame) => frame),
    );
  });
});

test("an iPad is led to its Home Screen before names are typed, until it is there", async () => {
  await Phone.during({ script }, async (phone) => {
    await phone.sees("Add to Home Screen");
    await phone.inspect("ipad-home");
    await phone.tap("Class");
    await phone.sees("Add to Home Screen");
    await phone.tap("Home");
    await phone.page.goto(`${phone.host.url}index.html#home-screen`);
    await phone.button("History").waitFor();
    assert.equal(await phone.page.getByText("Home Screen").count(), 0);
  });
});

function notingPersistence() {
  const storage = { asked: 0 };
  Object.assign(globalThis, { storage });
  navigator.storage.persist = async () => ++storage.asked > 0;
}

test("any browser is asked for lasting storage once there is something to keep", async () => {
  await Phone.during({ script: notingPersistence }, async (phone) => {
    await phone.button("History").waitFor();
    assert.equal(await phone.page.getByText("Home Screen").count(), 0);
    assert.equal(await phone.page.evaluate("storage.asked"), 0);
    await phone.tap("Play Dog Rush", "Keep score without a camera", "Start!", "red", "Player 1", "red");
    assert.equal(await phone.page.evaluate("storage.asked"), 1);
  });
});

test("Android is told that its voice may be online", async () => {
  await Phone.during({ userAgent: "Mozilla/5.0 (Linux; Android 10; K)" }, async (phone) => {
    await phone.tap("Settings");
    await phone.sees("Android does not tell me whether its voice works online.");
  });
});
