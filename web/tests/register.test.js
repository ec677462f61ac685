// A school's register on its way into the class.

import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";

import { Phone } from "./site.js";

const WORKBOOK = path.join(import.meta.dirname, "../../tests/fixtures/class/two-classes.xlsx");

test("a register is checked as a table, added and undone, and a name stays text", async () => {
  await Phone.during({}, async (phone) => {
    await phone.tap("Class");
    await phone.page.getByLabel("Open a CSV or Excel file").setInputFiles(WORKBOOK);
    await phone.sees("3 to add: Tomi, Łucja, Finn.");
    await phone.inspect("register");
    await phone.tap("Read: Wrens", "Add these children");
    await phone.sees("2 children are in the class.");

    const list = "Surname;Forename\nHaddad;Nour\nReid;<b>Finn</b>\nSaleh;Nour\nHale;Miss";
    await phone.page.getByLabel("Type names, or paste a list").fill(list);
    await phone.tap("Add to the class");
    await phone.sees("2 to add: <b>Finn</b>, Nour S. More than one row could be Nour.");
    await phone.tick("Miss Hale");
    await phone.sees("Add as Miss");
    await phone.tap("Add these children");
    await phone.sees("5 children are in the class.");
    await phone.tap("Undo adding 3 children");
    await phone.sees("2 children are in the class.");
    assert.doesNotMatch(JSON.stringify(await phone.stored()), /Finn|Tomi|Haddad|Saleh/);
  });
});
