// The game's page: joins the call, the terminal, its picture and its controls.

import { Call } from "./call.js";
import { Controls, element } from "./controls.js";
import { Display, sizeFor } from "./display.js";
import { Terminal } from "./terminal.js";
import { Transcript } from "./transcript.js";

const wishes = new URLSearchParams(location.search);
const wantsPlain = wishes.has("plain");
const stage = element("stage", HTMLElement);
const canvas = element("screen", HTMLCanvasElement);
const terminal = new Terminal();
const display = new Display(canvas, await (await fetch("assets/font.json")).json());
const transcript = new Transcript(element("said", HTMLElement), element("prompt", HTMLElement));
const call = new Call({ show, tell }, wantsPlain, wishes.get("door") ?? "");
const controls = new Controls((keys) => call.send(keys));
let isPaintDue = false;

/** @param {string} text */
function show(text) {
  terminal.write(text);
  const finished = terminal.finished.splice(0);
  const prompt = terminal.line(terminal.y);
  document.body.classList.toggle("plain", terminal.controls.plain);
  if (terminal.controls.plain) transcript.add(finished, prompt);
  controls.offer(terminal.controls, prompt);
  if (!isPaintDue) requestAnimationFrame(paint);
  isPaintDue = true;
}

function paint() {
  isPaintDue = false;
  display.paint(terminal);
  element("words", HTMLElement).textContent = terminal.text();
}

/** @param {string} trouble @param {boolean} isOver */
function tell(trouble, isOver) {
  terminal.interrupt();
  element("trouble", HTMLElement).textContent = trouble;
  const again = element("again", HTMLAnchorElement);
  again.hidden = !isOver;
  if (isOver) again.focus();
}

function fit() {
  const room = stage.getBoundingClientRect();
  const size = sizeFor(room.width, room.height);
  terminal.resize(size.columns, size.rows);
  display.fit(size, room);
  call.resize(size);
  paint();
}

/** @param {MouseEvent} event */
function tapSpot(event) {
  const { x, y } = display.placeOf(event);
  const spot = terminal.controls.spots.find(
    (spot) => spot.y === Math.floor(y) && x >= spot.x && x < spot.x + spot.width,
  );
  if (spot !== undefined) call.send(spot.keys);
}

if (wantsPlain) {
  Object.assign(element("mode", HTMLAnchorElement), { href: "play", textContent: "Colour" });
  element("again", HTMLAnchorElement).search = "?plain";
}
// Reloading leads to the lobby.
history.replaceState(null, "", wantsPlain ? "play?plain" : "play");
document.body.classList.toggle("touch", matchMedia("(pointer: coarse)").matches);
canvas.addEventListener("click", tapSpot);
new ResizeObserver(fit).observe(stage);
fit();
call.ring();
