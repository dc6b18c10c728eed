import { execFileSync, spawn } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { Terminal } from "../../web/terminal.js";
import { AT_THE_MAP, DESKTOP, eventually, placeOf, screen, serve, signUp } from "./support.js";

/** Enter answers each. */
const QUESTIONS = [
  "Name: Quill",
  "Make a new account for Quill?",
  "Choose, or Enter for A:",
  "Press Enter",
  "Your wizard's name: Quill",
  "Your two characters on the map: Qu",
];

/** OpenSSH's client, with a new key and none of the user's own files. */
function callBySsh(t, dir, port, user) {
  const key = join(dir, "caller-key");
  execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", key]);
  const options = [
    "IdentitiesOnly=yes",
    "IdentityAgent=none",
    "StrictHostKeyChecking=accept-new",
    `UserKnownHostsFile=${join(dir, "known-hosts")}`,
    "GlobalKnownHostsFile=none",
  ];
  const flags = ["-tt", "-F", "none", "-i", key, "-p", port, ...options.flatMap((option) => ["-o", option])];
  const ssh = spawn("ssh", [...flags, `${user}@127.0.0.1`], {
    env: { PATH: process.env.PATH, TERM: "xterm-256color" },
  });
  t.after(() => ssh.kill());
  const terminal = new Terminal();
  terminal.resize(80, 24);
  for (const stream of [ssh.stdout, ssh.stderr]) stream.setEncoding("utf8").on("data", (text) => terminal.write(text));
  return {
    screen: () => terminal.text(),
    press: (keys) => ssh.stdin.write(keys),
    see: (words) =>
      eventually(
        () => `"${words}" in:\n${terminal.text()}`,
        () => terminal.text().includes(words),
      ),
  };
}

test("a browser's caller and OpenSSH's see each other move", async (t) => {
  const { open, dir, ports, util } = await serve(t);
  const page = await open(DESKTOP);
  await signUp(page, "Zed");
  util("player", "set", "Zed", "x=3", "y=14");
  const ssh = callBySsh(t, dir, ports.ssh, "Quill");
  for (const question of QUESTIONS) {
    await ssh.see(question);
    ssh.press("\r");
  }
  await ssh.see(AT_THE_MAP);
  util("player", "set", "Quill", "x=6", "y=14");

  async function bothSeeApart(squares) {
    for (const look of [() => screen(page), ssh.screen]) {
      const isSo = async () => {
        const text = await look();
        const zed = placeOf("Ze", text);
        const quill = placeOf("Qu", text);
        return quill.y === zed.y && quill.x - zed.x === 2 * squares;
      };
      await eventually(async () => `wizards ${squares} squares apart in:\n${await look()}`, isSo);
    }
  }
  await bothSeeApart(3);
  ssh.press("4");
  await bothSeeApart(2);
  await page.keyboard.press("ArrowRight");
  await bothSeeApart(1);
});
