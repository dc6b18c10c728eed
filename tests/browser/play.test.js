// What holds on a desktop and on a phone alike.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, eventually, PHONE, picture, placeOf, screen, see, seePoints, serve, signUp, tap } from "./support.js";

const PLAYERS = [
  { name: "desktop", device: DESKTOP, step: (page, key) => page.keyboard.press(key) },
  {
    name: "phone",
    device: PHONE,
    step: (page, key) => tap(page, { ArrowLeft: "West", ArrowRight: "East", Enter: "Enter" }[key]),
  },
];
const MARKUP = '<b>x</b>&"';

/** Those in the game's picture, as ABGR. */
const colours = (page) =>
  page.locator("#screen").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return [...new Set(new Uint32Array(data.buffer))];
  });

for (const { name, device, step } of PLAYERS) {
  test(`${name}: a wizard moves, outlasts a cut line, and is there on a later visit`, async (t) => {
    const { open, cutLine, complaints } = await serve(t);
    const page = await open(device);
    await picture(page, `${name}-front`);
    await signUp(page, "Zed");
    await picture(page, `${name}-map`);
    const painted = await colours(page);
    for (const colour of [0xffaa0000, 0xff55ffff]) assert.ok(painted.includes(colour), "VGA's blue and yellow");
    const start = placeOf("Ze", await screen(page));
    await step(page, "ArrowLeft");
    await seePoints(page, 41);
    assert.deepEqual(placeOf("Ze", await screen(page)), { x: start.x - 2, y: start.y });

    cutLine();
    await see(page, "Welcome back");
    await step(page, "ArrowRight");
    await seePoints(page, 40);
    assert.equal(await page.getByRole("status").isVisible(), false);

    const storageState = await page.context().storageState();
    await page.context().close();
    const later = await open({ ...device, storageState });
    await later.getByRole("link", { name: "Play as Zed" }).click();
    await see(later, "Welcome, Zed.");
    await picture(later, `${name}-lobby`);
    await step(later, "Enter");
    await see(later, "Press Enter");
    await step(later, "Enter");
    await seePoints(later, 40);
    assert.deepEqual(placeOf("Ze", await screen(later)), start);
    assert.deepEqual(complaints, []);
  });

  test(`${name}: a name that looks like markup stays text`, async (t) => {
    const { open, url, complaints } = await serve(t);
    const page = await open(device);
    await signUp(page, MARKUP);
    await see(page, MARKUP);
    await page.goto(`${url}play?plain`);
    await page.getByRole("log").getByText(`Welcome, ${MARKUP}.`).waitFor();
    const ranked = async () => (await page.goto(url)) && page.getByRole("cell", { name: MARKUP }).isVisible();
    await eventually(() => "the name in the rankings", ranked);
    assert.equal(await page.getByRole("link", { name: "Play as" }).textContent(), `Play as ${MARKUP}`);

    const other = await open(device);
    await other.getByLabel("Your wizard's name").fill(MARKUP);
    await other.getByRole("button", { name: "Play" }).click();
    assert.equal(await other.getByRole("alert").textContent(), "That name is taken.");
    assert.equal(await other.getByLabel("Your wizard's name").inputValue(), MARKUP);
    assert.equal(await other.evaluate(() => document.documentElement.scrollWidth), device.viewport.width);
    await picture(other, `${name}-refused`);
    assert.deepEqual(complaints, []);

    await other.evaluate(() =>
      document.body.append(Object.assign(document.createElement("script"), { text: "document.title = 'ran'" })),
    );
    await eventually(
      () => "the policy to refuse a script",
      () => complaints.length > 0,
    );
    assert.notEqual(await other.title(), "ran");
  });

  test(`${name}: text mode is whole sentences in a live region`, async (t) => {
    const { open, complaints } = await serve(t);
    const page = await open(device);
    await signUp(page, "Zed");
    await page.getByRole("link", { name: "Text, for screen readers" }).click();
    const said = (words) => page.getByRole("log").getByText(words).waitFor();
    const asked = (words) => page.locator("[aria-live=polite]").getByText(words).waitFor();
    await said("A) Wizard's Arena: Fight by day");
    await asked("Choose, or Enter for A:");
    await step(page, "Enter");
    await asked("Press Enter");
    await said("Fight by day. Choose where you sleep.");
    await step(page, "Enter");
    await said(/^.{80,} Open: .*\.$/);
    await step(page, "ArrowLeft");
    await said("AP 41. HP 40 of 40.");
    await picture(page, `${name}-text`);
    assert.equal(await page.locator("#screen").isVisible(), false);
    assert.deepEqual(complaints, []);
  });
}
