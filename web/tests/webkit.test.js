// A simulated game of each kind in WebKit, with the host gone, to its winner and across a reload.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";

import { dogRush, tonguesOut, truthfully } from "./films.js";
import { projector, reelOf } from "./projector.js";
import { WebKit } from "./webkit.js";

/** Starts the demo's match offline, with a head start of two each, and rolls its film.
 * @param {{ clip: string, fps: number }} take @param {string} title @param {(webkit: WebKit) => Promise<void>} play */
function offline({ clip, fps }, title, play) {
  return WebKit.during({ script: `(${projector})(${fps})`, extras: { reel: reelOf(clip) } }, async (webkit) => {
    await webkit.until("navigator.serviceWorker.controller !== null");
    await webkit.evaluate(`caches.open("film").then((cache) => cache.add("reel"))`);
    webkit.host.close();
    await webkit.reload();

    await webkit.press(`Play ${title}`, "Use this camera");
    for (const [index, name] of ["Ana", "Ben"].entries()) {
      const field = await webkit.until(`document.querySelector("[aria-label='Name of player ${index + 1}']")`);
      await field.sendKeys(name);
      await webkit.press(`Needs: ${name}`, "Head start: +2", "Close");
    }
    await play(webkit);
  });
}

/** Answers each question until someone has won.
 * @param {WebKit} webkit @param {import("./films.js").Choose} choose */
async function playOut(webkit, choose) {
  await webkit.press("Start!");
  await webkit.evaluate("film.isRolling = true");
  const hasWon = `Boolean(document.querySelector("[data-state=won]"))`;
  const offers = `[...document.querySelectorAll("[data-state=asking] .offers button")].map((it) => it.textContent)`;
  const stage = `document.querySelector(".stage")?.textContent`;
  while (!(await webkit.evaluate(hasWon))) {
    /** @type {[string[], string, { ms: number, overByS: number }]} */
    const [offered, question, film] = await webkit.evaluate(`[${offers}, ${stage}, film]`);
    assert(film.overByS < 5, "nobody won");
    if (offered.length) await webkit.press(choose(offered, question));
    else await webkit.until(`film.ms > ${film.ms} || ${hasWon}`);
    await pause(200);
  }
}

test("Dog Rush is played in WebKit", async () => {
  const take = await dogRush();
  const [, player, dog] = take.said.join(" ").match(/(Ana|Ben) pulled the (\w+) dog/) ?? assert.fail();
  await offline(take, "Dog Rush", async (webkit) => {
    const calls = `[...document.querySelectorAll("label")].find((it) => it.textContent === "The players call the dog")`;
    await (await webkit.until(`${calls}.querySelector("input")`)).sendKeys(" ");
    await playOut(webkit, truthfully(player, dog));
    await webkit.sees(`${player} pulled the ${dog} dog`);
    await webkit.sees(`${player} wins the game!`);

    await webkit.press("Undo", "Pause");
    const scores = await webkit.scores();
    assert(scores.includes(`${player} has 3 bones.`), `${scores}`);
    await webkit.reload();
    await webkit.press("Go on");
    assert.deepEqual(await webkit.scores(), scores);
  });
});

test("Tongues Out! is played in WebKit", async () => {
  await offline(await tonguesOut(), "Tongues Out!", async (webkit) => {
    await playOut(webkit, (answers) => (answers.includes("Ana") ? "Ana" : answers[0]));
    assert.deepEqual(await webkit.scores(), ["Ana has 6 pugs.", "Ben has 2 pugs."]);
    await webkit.reload();
    await webkit.sees("Ana wins the game!");
    await webkit.press("Menu", "Home", "History");
    await webkit.sees("Ana won.");
  });
});
