// Setting up, the troubles of a phone's camera, the demo, and judging a photo or a clip.

import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";

import { dogRush, photoOf } from "./films.js";
import { Phone, TWO_PLAYERS } from "./site.js";

/** When the film's table is bare, and when its leads have landed. */
const [BARE_S, LANDED_S] = [0, 2.2];

/** A camera that is refused until it is given a photo, and then shows that. */
function handheldCamera() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 960, height: 540 });
  /** @type {{ photo?: ImageBitmap, track?: MediaStreamTrack, opened: number, wish?: string, show(bytes: number[]): Promise<void> }} */
  const camera = {
    opened: 0,
    async show(bytes) {
      camera.photo = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    },
  };
  Object.assign(globalThis, { camera });
  setInterval(() => camera.photo && canvas.getContext("2d")?.drawImage(camera.photo, 0, 0), 200);
  const lens = (/** @type {string} */ label) =>
    /** @type {MediaDeviceInfo} */ ({ kind: "videoinput", deviceId: label, label });
  navigator.mediaDevices.enumerateDevices = async () => [lens("Wide"), lens("Front")];
  navigator.mediaDevices.getUserMedia = async (wish) => {
    camera.wish = JSON.stringify(wish);
    if (!camera.photo) throw new DOMException("", "NotAllowedError");
    const stream = canvas.captureStream();
    [camera.track, camera.opened] = [stream.getTracks()[0], camera.opened + 1];
    return stream;
  };
}

/** Waits until the engine has had it. @param {Phone} phone @param {{ buffer: Buffer }} photo */
async function show({ page }, { buffer }) {
  await page.evaluate(`camera.show([${[...buffer]}])`);
  await page.evaluate(async () => {
    const video = document.querySelector("video");
    for (let frame = 0; video && frame < 8; frame++)
      await new Promise((shown) => video.requestVideoFrameCallback(shown));
  });
}

test("a box is taught, and its profile can be taken away", async () => {
  const { clip } = await dogRush();
  await Phone.during({ script: handheldCamera }, async (phone) => {
    await phone.tap("Play Dog Rush");
    await phone.sees("This page may not use the camera");
    await phone.inspect("refused");
    await show(phone, photoOf(clip, BARE_S));
    await phone.tap("Try again");
    await phone.page.locator(".live video").waitFor();
    await phone.tap("Wide");
    await phone.until(`camera.wish.includes('"exact":"Wide"')`);
    await phone.button("Use this camera").waitFor();
    await phone.inspect("camera");
    await phone.tap("Use this camera", "Aim");
    await phone.sees("I see no pieces");
    await phone.inspect("aim");

    await phone.tap("Pieces");
    await show(phone, photoOf(clip, BARE_S));
    await phone.tap("The table is clear");
    await show(phone, photoOf(clip, LANDED_S));
    await phone.tap("The pieces are out");
    await phone.sees(/I found \d leads/);
    await phone.page.locator(".tag").first().waitFor();
    await phone.inspect("taught");
    await phone.tap("red", /taken for the red dog/);
    await phone.sees("Now I know your red.");

    await phone.tap("Home", "History");
    assert.match(await phone.download("Save the profile of Dog Rush"), /^version = 1\ngame = "dog-rush".*\[leads\]/s);
  });
});

test("a match is kept through a refused camera, a phone call and a turn of the phone", async () => {
  const { clip } = await dogRush();
  await Phone.during({ script: handheldCamera, files: TWO_PLAYERS }, async (phone) => {
    const { page } = phone;
    await phone.tap("Play Dog Rush");
    await phone.sees("I can't see the table");
    await phone.tap("Menu", "Enter a call by hand", "red", "Ana", "red");
    await phone.inspect("match-refused");
    await show(phone, photoOf(clip, BARE_S));
    await phone.tap("Try again");
    await phone.sees("I can see the table again.");

    await page.evaluate("camera.track.stop()");
    await phone.sees("the camera has stopped");
    await phone.sees("I can see the table again.");
    assert.equal(await page.evaluate("camera.opened"), 2);

    await page.evaluate(() => {
      Object.defineProperty(screen.orientation, "angle", { value: 180 });
      screen.orientation.dispatchEvent(new Event("change"));
    });
    await page.locator("video[data-turns='2']").waitFor();

    await page.reload();
    await phone.tap("Keep score without a camera");
    await phone.sees("Call a dog!");
    assert.deepEqual(await phone.scores(), ["Ana has 2 bones.", "Ben has 1 bone."]);
  });
});

test("the demo makes the calls that the engine makes with no browser", async () => {
  const { said } = await dogRush();
  await Phone.during({}, async (phone) => {
    await phone.tap("Watch the demo: Dog Rush");
    await phone.sees(said.join(" ").match(/\w+ pulled the \w+ dog/)?.[0] ?? assert.fail());
    await phone.tap("Pause");
    await phone.inspect("demo");
    await phone.tap("Menu", "Home", "Watch the demo: Tongues Out!");
    await phone.sees(/Ana rolled \w+ and \w+/);
    await phone.inspect("demo-tongues-out");
  });
});

test("a photo and a clip get their verdicts, and another file a reason", async () => {
  const { clip, said } = await dogRush();
  await Phone.during({}, async (phone) => {
    await phone.tap("Judge a photo or a clip");
    const chooser = phone.page.getByLabel("Choose a photo or a clip");
    await chooser.setInputFiles(photoOf(clip, LANDED_S));
    await phone.sees("I followed 6 leads.");
    await phone.inspect("verdict");
    for (const name of ["notes.jpg", "notes.mp4"]) {
      await chooser.setInputFiles({ name, mimeType: "", buffer: Buffer.from("not a picture") });
      await phone.sees("This browser cannot open that file");
      await chooser.setInputFiles(name.endsWith("jpg") ? photoOf(clip, BARE_S) : clip);
      await phone.sees(name.endsWith("jpg") ? "I found no lead." : /I followed \d leads/);
    }
    const dog = said.join(" ").match(/pulled the (\w+) dog/)?.[1];
    await phone.sees(new RegExp(`The first pull was on the ${dog} dog|I can't tell which dog was pulled`));
  });
});

/** Notes the time of each frame that goes to the engine. */
function notingFrames() {
  const [post, times] = [Worker.prototype.postMessage, /** @type {number[]} */ ([])];
  Object.assign(globalThis, { times });
  /** @this {Worker} @param {{ frame?: { t: number } }} request @param {any} [transfer] */
  Worker.prototype.postMessage = function (request, transfer) {
    if (request.frame) times.push(request.frame.t);
    post.call(this, request, transfer);
  };
}

test("a clip in slow motion is judged by the table's clock", async () => {
  await Phone.during({ script: notingFrames }, async (phone) => {
    await phone.tap("Judge a photo or a clip");
    const clip = path.join(import.meta.dirname, "../../tests/fixtures/media/slow-motion.mp4");
    await phone.page.getByLabel("Choose a photo or a clip").setInputFiles(clip);
    await phone.sees("I found no lead.");
    /** @type {number} */
    const lastS = await phone.page.evaluate("times.at(-1)");
    assert(0.125 < lastS && lastS < 0.25, `a second of it ended at ${lastS}`);
  });
});
