import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, eventually, screen, see, serve, signUp } from "./support.js";

const HEAVIEST_KIB = 150;
const WITH_CLIPBOARD = { ...DESKTOP, permissions: ["clipboard-read", "clipboard-write"] };

test("the first load is light", async (t) => {
  const { open, received } = await serve(t);
  const page = await open(DESKTOP);
  await signUp(page, "Zed");
  t.diagnostic(`${(received() / 1024).toFixed(1)} KiB from the front page to the map, headers and the call included`);
  assert.ok(received() > 0 && received() <= HEAVIEST_KIB * 1024);
});

test("pasted text is typed without its control codes, and the screen's can be copied", async (t) => {
  const page = await (await serve(t)).open(WITH_CLIPBOARD);
  await signUp(page, "Zed");
  await page.keyboard.press("y");
  await see(page, "Say:");
  await page.evaluate(() => navigator.clipboard.writeText("Héllo\x1bthere\n"));
  await page.keyboard.press("ControlOrMeta+V");
  await see(page, "Zed: Héllo there");

  const rows = (await screen(page)).split("\n");
  const y = rows.findIndex((row) => row.includes("there"));
  const box = await page.locator("#screen").boundingBox();
  const x = rows[y].indexOf("there") + 2;
  await page.mouse.dblclick(box.x + (x * box.width) / 79, box.y + ((y + 0.5) * box.height) / rows.length);
  await page.keyboard.press("ControlOrMeta+C");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "there");
});

test("the game follows the window, and fills it", async (t) => {
  const page = await (await serve(t)).open(DESKTOP);
  await signUp(page, "Zed");
  for (const [width, height, header] of [
    [420, 800, /^ The Buttery +Day 1 +\d+ min$/m],
    [1920, 1080, /^ WIZARD'S ARENA.* min left$/m],
    [400, 600, /^ The Buttery +Day 1 +\d+ min$/m],
    [1000, 1000, /^ WIZARD'S ARENA.* min left$/m],
  ]) {
    await page.setViewportSize({ width, height });
    await eventually(
      () => screen(page),
      async () => header.test(await screen(page)),
    );
    const box = await page.locator("#screen").boundingBox();
    assert.ok(box.width <= width && box.y + box.height <= height, JSON.stringify(box));
    assert.ok(box.width > width * 0.85 && box.height > height * 0.85, JSON.stringify(box));
  }
});

test("after Quit the page offers to call again", async (t) => {
  const { open, url } = await serve(t);
  const page = await open(DESKTOP);
  await signUp(page, "Zed");
  await page.goto(`${url}play`);
  await see(page, "Welcome, Zed.");
  await page.keyboard.press("q");
  await page.getByRole("status").getByText("The call is over.").waitFor();
  await page.keyboard.press("Enter");
  await page.getByRole("status").waitFor({ state: "hidden" });
  await see(page, "Choose, or Enter for A:");
});
