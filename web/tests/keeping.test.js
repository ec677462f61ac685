// The page with no camera: keeping score, the class, files, languages and working offline.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";

import { SETTLING_MS } from "../page/taps.js";
import { Phone } from "./site.js";

const fixture = (/** @type {string} */ name) => path.join(import.meta.dirname, "../../tests/fixtures", name);
const HOSTILE_NAME = "=<img src=x onerror=alert(1)>";

/** Tabs to a control and presses Enter. @param {Phone} phone @param {string} name */
async function reach(phone, name) {
  const control = phone.button(name);
  await control.waitFor();
  for (let tabs = 0; !(await control.evaluate((it) => it === document.activeElement)); tabs++) {
    assert(tabs < 60, `Tab does not reach ${name}`);
    await phone.page.keyboard.press("Tab");
  }
  await phone.page.keyboard.press("Enter");
  await phone.page.locator(".waiting").waitFor({ state: "detached" });
}

test("a match is scored, corrected and exported by keyboard, and a name stays text", async () => {
  await Phone.during({ hasTouch: false }, async (phone) => {
    const { keyboard } = phone.page;
    await phone.button("History").waitFor();
    await phone.inspect("home");
    await reach(phone, "Play Dog Rush");
    await reach(phone, "Keep score without a camera");
    await phone.page.getByLabel("Name of player 1").pressSequentially(HOSTILE_NAME);
    await phone.page.getByLabel("Name of player 2").pressSequentially("Zoé");
    await reach(phone, "Start!");
    await phone.sees("Call a dog!");
    await phone.inspect("by-hand");
    for (const digit of "121") await keyboard.press(digit);
    await phone.sees("Zoé has 2 bones.");
    assert.deepEqual(await phone.scores(), [`${HOSTILE_NAME} has 1 bone.`, "Zoé has 2 bones."]);

    await reach(phone, "Fix a call");
    await phone.inspect("corrections");
    await reach(phone, `Call 1: It was ${HOSTILE_NAME}`);
    await phone.sees(`${HOSTILE_NAME} has 2 bones.`);
    assert.equal(await phone.page.locator(":focus").textContent(), "Fix a call");
    await keyboard.press("u");
    await phone.sees("I took that back.");
    await keyboard.press("m");
    await phone.button("Redo").waitFor();
    await phone.inspect("menu");
    await keyboard.press("Escape");
    await phone.page.locator("dialog").waitFor({ state: "detached" });
    for (const digit of "121121") await keyboard.press(digit);
    await phone.sees("Zoé wins the game!");

    await phone.tap("Menu", "Home", "History");
    await phone.sees("Zoé won.");
    await phone.inspect("history");
    assert.match(await phone.download("Export as CSV"), /^\ufeffmatch,started.*,Zoé,pull,/s);
    assert.deepEqual(JSON.parse(await phone.download("Export as JSON")).matches[0].players, [HOSTILE_NAME, "Zoé"]);
    await phone.tap("Delete everything", "Delete for good");
    await phone.sees("No match has been played yet.");
    assert.doesNotMatch(JSON.stringify(await phone.stored()), /Zoé/);
  });
});

test("the native program's journal and profiles go in and come out the same, and a bad file changes nothing", async () => {
  await Phone.during({}, async (phone) => {
    await phone.tap("History");
    const chooser = phone.page.getByLabel("Open a match or a profile");
    const journal = readFileSync(fixture("journals/format-1.jsonl"), "utf8");
    /** @param {string} name @param {string} text @param {string | RegExp} notice */
    const open = async (name, text, notice) => {
      await chooser.setInputFiles({ name, mimeType: "", buffer: Buffer.from(text) });
      await phone.sees(notice);
      await phone.tap("OK");
    };
    await open("start.jsonl", `${journal.split("\n").slice(0, 3).join("\n")}\n`, "is in the history");
    await open("whole.jsonl.txt", `\ufeff${journal.replaceAll("\n", "\r\n")}`, "is in the history");
    await open("again.jsonl", journal, "is in the history");
    assert.equal(await phone.download("Save as a file: match 1"), journal);
    await open(
      "box.toml",
      readFileSync(fixture("profiles/tongues-out-1.toml"), "utf8"),
      "that profile for Tongues Out!",
    );
    assert.match(await phone.download("Save the profile of Tongues Out!"), /game = "tongues-out"/);

    const stored = await phone.stored();
    assert.equal(Object.keys(stored).filter((name) => name.endsWith(".jsonl")).length, 1);
    await open("torn.jsonl", journal.replace(/\n./, "\n!"), /torn.jsonl.*line 2 is damaged/);
    await open("later.toml", "version = 99", /later.toml.*newer/);
    await open("empty.toml", "", /empty.toml.*empty/);
    await open("forged.jsonl", journal.replace("[1,2,1]", "[1,3,1]"), /forged.jsonl.*scores do not follow/);
    await open("unplayed.jsonl", journal.split("\n")[0], /unplayed.jsonl has no call/);
    for (const type of ["CSV", "JSON"])
      await open(`export.${type}`, await phone.download(`Export as ${type}`), "is neither a match nor a profile");
    const several = Object.entries({ "first.toml": "version = 99", "second.jsonl": journal });
    await chooser.setInputFiles(several.map(([name, text]) => ({ name, mimeType: "", buffer: Buffer.from(text) })));
    await phone.sees(/first.toml.*newer.*is in the history/);
    assert.deepEqual(await phone.stored(), stored);
  });
});

test("a deletion that the browser does not store is not passed off as done", async () => {
  await Phone.during({}, async (phone) => {
    await phone.tap("Play Dog Rush", "Keep score without a camera", "Start!", "red", "Player 1", "red");
    await phone.page.workers()[0].evaluate(() => {
      IDBObjectStore.prototype.put = IDBObjectStore.prototype.delete = () => {
        throw new DOMException("", "UnknownError");
      };
    });
    await phone.tap("Menu", "Home");
    await phone.sees("This browser is not saving");
    await phone.tap("OK", "History", "Delete everything", "Delete for good");
    await phone.sees("That is not deleted");
  });
});

test("a pasted class plays a tournament to its champion, across a reload", async () => {
  await Phone.during({}, async (phone) => {
    await phone.tap("Class");
    await phone.page.getByLabel("Type names, or paste a list").fill("Ana\nBen\n李明\nمريم علي");
    await phone.tap("Add to the class");
    await phone.inspect("class");
    await phone.tap("Ana");
    await phone.page.getByLabel("Spell it as it sounds").fill("Ahna");
    await phone.inspect("child");
    await phone.tap("Close", "Pick faces", "Ana", "李明");
    await phone.inspect("picking");
    await phone.tap("Groups", "Make groups");
    await phone.inspect("groups");
    await phone.tap("Tournament", "Start the tournament");
    await phone.inspect("tournament");
    await phone.tap(/^Play: /, "red", "Ana", "red");
    await phone.page.reload();
    await phone.button("Tap to hear me").waitFor();
    await phone.inspect("reloaded");
    await phone.page.evaluate("notes.spoken.length = 0");
    await phone.tap("Tap to hear me");
    await phone.hears(/go on with our game/);
    await phone.inspect("four-players");
    await phone.tap("red", "Ana", "red", "red", "Ana", "red");
    await phone.sees("Ana wins the tournament!");
    await phone.inspect("champion");
    await phone.hears(/Ahna/);
    await phone.tap("Stickers");
    await phone.sees("New stickers for Ana");
    await phone.tap("Close", "To the tournament");
    await phone.page.getByRole("rowheader", { name: "1. Ana" }).waitFor();
  });
});

test("a practice round scores nothing", async () => {
  await Phone.during({}, async (phone) => {
    await phone.tap("Play Tongues Out!", "Keep score without a camera", "Learn to play", "red", "blue");
    await phone.inspect("practice");
    await phone.tap("red", "End the practice");
    assert.deepEqual(await phone.scores(), ["Player 1 has no pugs.", "Player 2 has no pugs."]);
  });
});

test("a player by touch has a round alone, whose clock runs with no camera", async () => {
  await Phone.during({}, async (phone) => {
    await phone.tap("Play Dog Rush", "Keep score without a camera");
    await phone.page.getByLabel("Name of player 1").fill("Ana");
    await phone.tap("Needs: Ana");
    await phone.tick("Plays by touch");
    await phone.inspect("needs");
    await phone.tap("Close", "Start!");
    await phone.hears(/Ana plays by touch/);
    const isHers = () => phone.page.getByText("this round is yours alone").first().isVisible();
    if (!(await isHers())) await phone.tap("red", "Player 2", "red");
    await phone.sees("Ana, this round is yours alone");
    await phone.tap("red");
    await phone.inspect("touch-round");
    await phone.hears(/Time is up/);
  });
});

test("a long caption turns its own pages", async () => {
  await Phone.during({}, async (phone) => {
    await phone.tap("Play Tongues Out!", "Keep score without a camera");
    await phone.page.getByLabel("Name of player 1").fill("Ana");
    await phone.tap("Needs: Ana");
    await phone.tick("Plays by touch");
    await phone.tap("Close", "Learn to play");
    await phone.until(`document.querySelector(".caption > p").scrollTop`);
    await phone.sees(/three rows of four/);
  });
});

test("it starts in the phone's language, grows its text, and works offline after one visit", async () => {
  await Phone.during({ locale: "fr-CA", colorScheme: "dark" }, async (phone) => {
    const { page } = phone;
    await phone.tap("Réglages");
    await phone.inspect("settings");
    await phone.tap(/: 200%$/);
    await page.locator("html[lang=fr][data-text='200'][data-look=dark]").waitFor();
    await phone.tap("Fermer");
    await phone.inspect("home-large");

    await page.evaluate("navigator.serviceWorker.ready");
    await phone.until("navigator.serviceWorker.controller !== null");
    /** @type {{ icons: { src: string }[] }} */
    const { icons } = await (await fetch(`${phone.host.url}manifest.webmanifest`)).json();
    for (const { src } of icons) assert((await fetch(phone.host.url + src)).ok, src);
    const builds = new Set(phone.requests.filter((url) => url.endsWith(".wasm")));
    assert.deepEqual([...builds], [`${phone.host.url}engine/relaxed.wasm`]);
    phone.host.close();
    await page.reload();
    await phone.tap("Jouer à Dog Rush", /sans caméra/, /^C'est parti/);
    await page.locator(".play .offers").waitFor();
    await phone.inspect("match-large");
    assert.doesNotMatch(await page.locator("#app").innerText(), /\{[a-z$]/);
  });
});

test("a second tap, and a tap on what has just appeared, do nothing", async () => {
  await Phone.during({}, async (phone) => {
    await phone.tap("Play Tongues Out!", "Keep score without a camera", "Start!", "red", "blue");
    await phone.sees("Player 1 rolled red and blue");
    await pause(SETTLING_MS);
    await phone.button("red").dblclick({ delay: 100 });
    await phone.sees("Player 1 has 1 pug.");
    await phone.tap("Menu", "Home", "History");
    await phone.tick("Show the rounds of match 1");
    await phone.sees(/squeezed/);
    assert.equal(await phone.page.getByText(/squeezed/).count(), 1);

    // The tap is made as the dialog appears, however slow the machine is.
    await phone.page.evaluate(() => {
      const tap = () =>
        document.querySelector("dialog .primary")?.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1 }));
      new MutationObserver(tap).observe(document.body, { childList: true, subtree: true });
    });
    await phone.tap("Delete everything", "Close");
    assert.match(JSON.stringify(await phone.stored()), /Player 1/);
  });
});

test("the browser's Back closes a dialog, opens a match's menu, goes home, and only then leaves", async () => {
  await Phone.during({}, async (phone) => {
    const back = () => phone.page.evaluate("history.back()");
    await phone.tap("Play Dog Rush", "Keep score without a camera", "Start!");
    await back();
    await phone.button("Play again").waitFor();
    await back();
    await phone.page.locator("dialog").waitFor({ state: "detached" });
    await phone.tap("Menu", "Home", "History");
    await back();
    await phone.button("Play Dog Rush").waitFor();
    await phone.until("history.state === null");
  });
});

test("the voice names each control that Tab reaches", async () => {
  await Phone.during({ hasTouch: false }, async (phone) => {
    await reach(phone, "Settings");
    await reach(phone, "Try the voice");
    await phone.hears(/Language: English, on.*Reduce motion, off/);
  });
});

test("a second tab waits for the first", async () => {
  await Phone.during({}, async (phone) => {
    await phone.button("History").waitFor();
    const second = await phone.page.context().newPage();
    await second.goto(phone.host.url);
    await second.getByText("open in another tab").waitFor();
    await phone.page.close();
    await second.getByRole("button", { name: "History" }).waitFor({ timeout: 180_000 });
  });
});
