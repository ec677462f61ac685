// A simulated game of each kind, through Chromium's camera, to its winner. A machine that is busy skips frames and
// asks more, so the films go round again and every question is answered as the players would.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";

import { asCamera, dogRush, tonguesOut, truthfully } from "./films.js";
import { Phone, withCores } from "./site.js";

/** @import { Choose } from "./films.js" */

const LONGEST_MATCH = { timeout: Number(process.env.PATIENCE_MS ?? 300_000) * 3 };

/** Goes through the set-up, to the demo's two children with a head start of two. They never wave, so their seats are
 * found as they play.
 * @param {Phone} phone @param {string} title */
async function setUp(phone, title) {
  await phone.tap(`Play ${title}`, "Use this camera");
  for (const [index, name] of ["Ana", "Ben"].entries()) {
    await phone.page.getByLabel(`Name of player ${index + 1}`).fill(name);
    await phone.tap(`Needs: ${name}`, "Head start: +2", "Close");
  }
}

/** @param {Phone} phone @returns {Promise<any[]>} the calls in its one journal */
async function calls(phone) {
  const journals = Object.entries(await phone.stored()).filter(([name]) => name.endsWith(".jsonl"));
  assert.equal(journals.length, 1);
  const entries = journals[0][1].trim().split("\n");
  return entries.map((line) => JSON.parse(line)).filter(({ entry }) => entry === "play");
}

/** Taps the answer that `choose` picks, for each question that comes until `isOver`.
 * @param {Phone} phone @param {Choose} choose @param {() => Promise<boolean>} isOver */
async function answerUntil(phone, choose, isOver) {
  const stage = phone.page.locator("[data-state=asking] .stage");
  for (const offers = phone.page.locator("[data-state=asking] .offers button"); !(await isOver()); await pause(600)) {
    const [answers, [question]] = await Promise.all([offers.allTextContents(), stage.allTextContents()]);
    // The game may move on under the finger.
    if (answers.length)
      await offers
        .nth(answers.indexOf(choose(answers, question ?? "")))
        .click({ timeout: 3000 })
        .catch(() => {});
  }
}

const hasWinner = (/** @type {Phone} */ phone) => () => phone.page.locator("[data-state=won]").isVisible();

test("Dog Rush is played to its winner, across a reload", LONGEST_MATCH, async () => {
  const take = await dogRush();
  const { said } = take;
  const [, player, dog] = said.join(" ").match(/(Ana|Ben) pulled the (\w+) dog/) ?? assert.fail(said.join(" "));
  const choose = truthfully(player, dog);
  // The helper has no core of its own here.
  const { film, script } = asCamera({ ...take, workS: 1.5 * take.workS });

  await Phone.during({ film, script: withCores(4) + script }, async (phone) => {
    await setUp(phone, "Dog Rush");
    await phone.tick("The players call the dog");
    await phone.inspect("players");
    await phone.tap("Start!");
    await phone.page.locator(".live video").waitFor();
    await phone.inspect("dog-rush-drop");
    assert.equal(await phone.page.evaluate("notes.locks"), 1, "the screen is kept on");

    // Nobody called a dog, so the referee asks after the pull.
    await phone.page.locator("[data-state=asking]").waitFor();
    await phone.tap("Pause");
    await phone.inspect("dog-rush-question");
    await phone.tap("Go on");
    await answerUntil(phone, choose, hasWinner(phone));
    await phone.sees(`${player} wins the game!`);
    await phone.inspect("won");
    const helper = phone.page.workers().find((worker) => worker.url().endsWith("helper-worker.js"));
    assert(await helper?.evaluate("performance.getEntriesByName('help').length"), "the helper has done a job");
    assert.equal(await phone.page.evaluate("notes.locks"), 0);
    await phone.tap("Menu", "Slow replay", "Step forward");
    await phone.sees("+33 ms");
    await phone.until(`document.querySelector("dialog canvas").width === 480`);
    await phone.inspect("slow-replay");

    await phone.tap("Close", "Undo", "Pause");
    const scores = await phone.scores();
    assert(scores.includes(`${player} has 3 bones.`), `${scores}`);
    await phone.page.reload();
    await phone.button("Go on").waitFor();
    assert.deepEqual(await phone.scores(), scores);
    await phone.tap("Go on");
    await answerUntil(phone, choose, hasWinner(phone));
    await phone.hears(new RegExp(`Off we go again.*${player} wins`));

    const pulls = (await calls(phone)).filter(({ deed }) => deed.kind === "pull");
    assert(pulls.length >= 2 && pulls.every(({ deed }) => deed.seen), "each was seen, and none entered by hand");
    assert.deepEqual(
      new Set(pulls.map(({ deed }) => `${["Ana", "Ben"][deed.player]} ${deed.dog}`)),
      new Set([`${player} ${dog}`]),
    );
  });
});

test("Tongues Out! is played to its winner, across a reload", LONGEST_MATCH, async () => {
  const take = await tonguesOut();
  const { said } = take;
  const choose = (/** @type {string[]} */ answers) => answers[0];
  const camera = asCamera(take);

  await Phone.during(camera, async (phone) => {
    await setUp(phone, "Tongues Out!");
    await phone.tap("Start!");
    await answerUntil(phone, choose, async () => (await calls(phone)).length > 0);
    await phone.tap("Pause");
    const [before, scores] = [await calls(phone), await phone.scores()];

    // The camera's film starts again with the page, and so the players take back what they had played.
    await phone.page.reload();
    await phone.button("Go on").waitFor();
    assert.deepEqual([await calls(phone), await phone.scores()], [before, scores]);
    // A machine that stalls may miss a squeeze, and the film has none to spare.
    for (let tries = 0; !(await hasWinner(phone)()); tries++) {
      assert(tries < 3, "nobody won");
      if (tries) await phone.tap("Pause");
      while (await phone.button("Undo").isEnabled()) await phone.tap("Undo");
      await phone.tap("Go on");
      await phone.page.reload();
      await phone.tap("Tap to hear me");
      const end = Date.now() + 1000 * (camera.lengthS + 10);
      await answerUntil(phone, choose, async () => Date.now() > end || hasWinner(phone)());
    }

    const played = (await calls(phone)).map(({ deed }) => deed);
    const rolls = played.filter(({ kind }) => kind === "roll").map(({ dice }) => dice);
    assert(
      rolls.some((dice) =>
        [dice, dice.toReversed()].some((both) => said.join().includes(`rolled ${both.join(" and ")}`)),
      ),
    );
    assert(played.some(({ kind }) => kind === "reveal"));
    assert.match((await phone.scores()).join(" "), /has 6 pugs/);
  });
});

test("from a first visit to the first call takes three taps and no typing", LONGEST_MATCH, async () => {
  await Phone.during(asCamera(await tonguesOut()), async (phone) => {
    await phone.tap("Play Tongues Out!", "Use this camera", "Start!");
    await phone.hears(/Player 1, wave!.*Player \d rolled \w+ and \w+/);
  });
});
