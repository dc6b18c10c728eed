// A server on a new world, and Chromium as a desktop and as a phone.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const PROGRAMS = process.env.WA_PROGRAMS ?? join(process.env.CARGO_TARGET_DIR ?? "target", "debug");
const CHROMIUM = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();

export const DESKTOP = { viewport: { width: 1366, height: 768 } };
export const PHONE = { viewport: { width: 390, height: 664 }, deviceScaleFactor: 3, isMobile: true, hasTouch: true };
export const AT_THE_MAP = "You are in Wizard's Arena";

const OPENING = "2027-01-04T12:00";

const newDirectory = () => mkdtempSync(join(tmpdir(), "arena-"));
const runUtil = (dir, env, words) => execFileSync(join(PROGRAMS, "wa-util"), ["--dir", dir, ...words], { env });

/** Each test has a copy, because the day's paper takes seconds to make in a debug build. */
const ORIGINAL = newDirectory();
process.on("exit", () => rmSync(ORIGINAL, { recursive: true }));
writeFileSync(join(ORIGINAL, "CONFIG.WA"), "BBSNAME = The Midnight Lantern\n");
for (const words of [["init", "--seed", "4"], ["exam"]]) runUtil(ORIGINAL, { ...process.env, WA_NOW: OPENING }, words);

/** Everything that it starts ends with the test. */
export async function serve(test) {
  const dir = newDirectory();
  cpSync(ORIGINAL, dir, { recursive: true });
  const env = { ...process.env, WA_NOW: OPENING };
  const util = (...words) => runUtil(dir, env, words);
  const ports = {};
  let stop = await startServer(dir, env, ports);
  async function restartAt(moment) {
    await stop();
    env.WA_NOW = moment;
    stop = await startServer(dir, env, ports);
  }
  const browser = await chromium.launch({ executablePath: CHROMIUM });
  const line = await cuttableLine(ports);
  const complaints = [];
  test.after(async () => {
    await browser.close();
    line.close();
    await stop();
    rmSync(dir, { recursive: true });
  });
  const url = `http://127.0.0.1:${line.port}/`;
  async function open(device) {
    const page = await (await browser.newContext(device)).newPage();
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("console", (message) => /Content Security/i.test(message.text()) && complaints.push(message.text()));
    page.on("request", (request) => request.url().startsWith(url) || complaints.push(request.url()));
    await page.goto(url);
    return page;
  }
  return { dir, ports, util, open, url, complaints, cutLine: line.cut, received: line.received, restartAt };
}

/** Fills in `ports`, and returns the way to stop it. */
async function startServer(dir, env, ports) {
  const flags = ["--dir", dir, "--web", "0", "--ssh", "0"];
  const server = spawn(join(PROGRAMS, "wa-server"), flags, { env, stdio: ["ignore", "pipe", "pipe"] });
  // Its doors and chores hold the same pipe, so this waits for the last of them.
  const closed = once(server, "close");
  server.stderr.resume();
  const awaited = new Set(["web", "ssh"]);
  for await (const line of createInterface(server.stdout)) {
    const [way, address] = line.split(" ");
    if (awaited.delete(way)) ports[way] = Number(address.split(":")[1]);
    if (awaited.size === 0) break;
  }
  if (awaited.size > 0) throw new Error("wa-server did not start");
  server.stdout.resume();
  return () => {
    server.kill();
    return closed;
  };
}

/** Stands between the browser and the server. */
async function cuttableLine(ports) {
  const sockets = new Set();
  let received = 0;
  const relay = createServer((near) => {
    const far = connect(ports.web, "127.0.0.1");
    far.on("data", (bytes) => {
      received += bytes.length;
    });
    for (const [one, other] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(one.setNoDelay());
      one.on("error", () => other.destroy()).pipe(other);
    }
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  const cut = () => {
    for (const socket of sockets) socket.destroy();
  };
  return { port: relay.address().port, cut, received: () => received, close: () => relay.close() && cut() };
}

export const screen = (page) => page.locator("#words").textContent();

export async function eventually(what, seen) {
  const deadline = Date.now() + 30_000;
  while (!(await seen())) {
    if (Date.now() > deadline) throw new Error(`gave up waiting for ${await what()}`);
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
}

/** However the words wrap. */
export function see(page, text) {
  const shows = async () => (await screen(page)).replace(/[\s│║]+/g, " ").includes(text);
  return eventually(async () => `"${text}"; the screen is:\n${await screen(page)}`, shows);
}

export async function signUp(page, name) {
  await page.getByLabel("Your wizard's name").fill(name);
  await page.getByRole("button", { name: "Play" }).click();
  await see(page, AT_THE_MAP);
}

/** Waits until so many action points are left. A step costs one. */
export function seePoints(page, points) {
  const shows = async () => new RegExp(`AP\\D+${points}/`).test(await screen(page));
  return eventually(async () => `${points} AP; the screen is:\n${await screen(page)}`, shows);
}

/** Where a wizard's two letters stand on the map, which is drawn before the sidebar's copy of them. */
export function placeOf(letters, text) {
  const rows = text.split("\n").map((row) => row.split("│")[0]);
  const y = rows.findIndex((row, y) => y > 0 && row.includes(letters));
  return { x: rows[y]?.indexOf(letters), y };
}

export const tap = (page, name) => page.getByRole("button", { name, exact: true }).tap();

/** With PICTURES set to a directory, the tests leave what they saw there. */
export async function picture(page, name) {
  if (process.env.PICTURES) await page.screenshot({ path: join(process.env.PICTURES, `${name}.png`), fullPage: true });
}
