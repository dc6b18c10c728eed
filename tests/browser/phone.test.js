// By touch alone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, PHONE, picture, screen, see, seePoints, serve, signUp, tap } from "./support.js";

const UPRIGHT_COLUMNS = 43;

/** Each step is a button, and words that follow it. */
async function play(page, steps) {
  for (const [button, words] of steps) {
    await tap(page, button);
    await see(page, words);
  }
}

async function tapWords(page, words) {
  const rows = (await screen(page)).split("\n");
  const y = rows.findIndex((row) => row.includes(words));
  const { x, y: top, width, height } = await page.locator("#screen").boundingBox();
  const column = rows[y].indexOf(words) + 1;
  await page.touchscreen.tap(x + (column * width) / UPRIGHT_COLUMNS, top + ((y + 0.5) * height) / rows.length);
}

test("a day is played, and the next morning comes", async (t) => {
  const { open, util, restartAt, complaints } = await serve(t);
  const page = await open(PHONE);
  await signUp(page, "Zed");
  const { width } = await page.locator("#screen").boundingBox();
  assert.ok(width / UPRIGHT_COLUMNS >= 8.5, "glyphs are readable without zooming");
  await play(page, [["Train", "you have 800"]]);
  await tapWords(page, "Intellect");
  await see(page, "Intellect 33 to");
  await tap(page, "Go back");
  // Out of the sanctuary, where no spell can be cast.
  for (const points of [41, 40]) {
    await tap(page, "East");
    await seePoints(page, points);
  }
  util("player", "set", "Zed", "hp=30");
  await see(page, "30/40");
  await tap(page, "Cast");
  await tap(page, "Heal");
  await seePoints(page, 37);
  await play(page, [
    ["Study", "Spell book"],
    ["Spark", "Your Spark rises"],
    ["Go back", "Tonight"],
    ["University", "Undergraduate"],
    ["Close", "Tonight"],
    ["Map", "explored"],
    ["Close", "Tonight"],
    ["Quit", "Leave the arena?"],
    ["Yes", "Welcome, Zed."],
    ["Wizard's Arena", "Press Enter"],
    ["Go down", "Welcome back"],
  ]);
  await restartAt("2027-01-05T12:00");
  await see(page, "The night The forecast was");
  await picture(page, "phone-morning");
  assert.deepEqual(complaints, []);
});

test("the first paper of the Examination is passed", async (t) => {
  const { open, complaints } = await serve(t);
  const page = await open(PHONE);
  await signUp(page, "Zed");
  await play(page, [
    ["Examination", "One small puzzle"],
    ["The first paper", "Step east twice"],
    ["East", "Once more"],
    ["East", "Press R to restart"],
    ["Restart", "One move can answer both"],
    ["Cast", "change places"],
    ["Swap", "catches pickled drayman"],
    ["Next target", "catches cellar rat"],
    ["Cast", "Now the barrel lands on the rat"],
  ]);
  await picture(page, "phone-examination");
  await play(page, [["Hand in", "Most papers turn on such a trick"]]);
  assert.deepEqual(complaints, []);
});

test("the phone's keyboard opens for a password, which then signs in elsewhere", async (t) => {
  const { open, url } = await serve(t);
  const page = await open(PHONE);
  await signUp(page, "Zed");
  await page.goto(`${url}play`);
  await play(page, [["Your account", "here since"]]);
  const focused = () => page.evaluate(() => document.activeElement.type);
  assert.equal(await focused(), undefined);
  await play(page, [["Set a password", "New password:"]]);
  for (const next of ["The same again:", "Your password is set."]) {
    await eventually(
      () => "the keyboard",
      async () => (await focused()) === "password",
    );
    // As a phone's keyboard does it, with no key events.
    await page.keyboard.insertText("a long secret");
    await play(page, [["Send", next]]);
  }
  await eventually(
    () => "the keyboard to close",
    async () => (await focused()) === undefined,
  );

  const other = await open(PHONE);
  await other.getByText("I have an account").tap();
  await other.getByLabel("Name", { exact: true }).fill("Zed");
  await other.getByLabel("Password").fill("a long secret");
  await tap(other, "Sign in");
  await see(other, "Welcome, Zed.");
});

test("above the phone's keyboard the question stays in sight, at the same size", async (t) => {
  const page = await (await serve(t)).open(PHONE);
  await signUp(page, "Zed");
  await play(page, [["Say", "Say:"]]);
  await page.locator("#field:focus").waitFor();
  const before = await page.locator("#screen").boundingBox();
  await page.setViewportSize({ ...PHONE.viewport, height: 360 });
  await page.getByRole("button", { name: "North", exact: true }).waitFor({ state: "hidden" });
  const after = await page.locator("#screen").boundingBox();
  const field = await page.locator("#field").boundingBox();
  assert.deepEqual([after.width, after.height], [before.width, before.height]);
  assert.ok(after.y + after.height <= field.y && field.y + field.height <= 360, JSON.stringify([after, field]));
  await page.keyboard.insertText("Hello");
  await play(page, [["Send", "Zed: Hello"]]);
  await page.setViewportSize(PHONE.viewport);
  await tap(page, "West");
  await seePoints(page, 41);
});

test("on its side the phone has the whole screen, and the pad", async (t) => {
  const page = await (await serve(t)).open(PHONE);
  await signUp(page, "Zed");
  await page.setViewportSize({ width: 844, height: 340 });
  await see(page, "WIZARD'S ARENA");
  await tap(page, "West");
  await seePoints(page, 41);
  await picture(page, "phone-sideways");
});
