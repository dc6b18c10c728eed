// The game's page: joins the call, the terminal, its picture and its controls.

import { Call } from "./call.js";
import { Controls, element } from "./controls.js";
import { Display, sizeFor } from "./display.js";
import { Terminal } from "./terminal.js";
import { Transcript } from "./transcript.js";

/** The browser wraps text itself. */
const PLAIN_SIZE = { columns: 320, rows: 40 };
/** A phone's keyboard takes more of the window than this, and a browser's own bars take less. */
const KEYBOARD_SHARE = 0.25;

const wishes = new URLSearchParams(location.search);
const wantsPlain = wishes.has("plain");
const isTouch = matchMedia("(pointer: coarse)").matches;
const stage = element("stage", HTMLElement);
const words = element("words", HTMLElement);
const terminal = new Terminal();
const display = new Display(element("screen", HTMLCanvasElement), await (await fetch("assets/font.json")).json());
const transcript = new Transcript(element("said", HTMLElement), element("prompt", HTMLElement));
const call = new Call({ show, tell }, wantsPlain, wishes.get("door") ?? "");
const controls = new Controls((keys) => call.send(keys));
let isPaintDue = false;
let fitted = { plain: wantsPlain, width: 0, height: 0 };

/** @param {string} text */
function show(text) {
  terminal.write(text);
  const finished = terminal.finished.splice(0);
  const prompt = terminal.line(terminal.y);
  if (terminal.controls.plain !== fitted.plain) fit();
  if (terminal.controls.plain) transcript.add(finished, prompt);
  controls.offer(terminal.controls, prompt);
  if (!isPaintDue) requestAnimationFrame(paint);
  isPaintDue = true;
}

function paint() {
  isPaintDue = false;
  if (terminal.controls.plain) return;
  display.paint(terminal);
  display.reveal(terminal.y);
  // Writing it again would undo a selection.
  if (words.textContent !== terminal.text()) words.textContent = terminal.text();
}

/** @param {string} trouble @param {boolean} isOver */
function tell(trouble, isOver) {
  terminal.interrupt();
  element("trouble", HTMLElement).textContent = trouble;
  const again = element("again", HTMLAnchorElement);
  again.hidden = !isOver;
  if (isOver) again.focus();
}

/** Shrinks the page to what a phone's keyboard leaves. Returns whether one is open. */
function avoidKeyboard() {
  const { height, offsetTop, scale } = visualViewport ?? { height: innerHeight, offsetTop: 0, scale: 1 };
  const isTyping = isTouch && document.activeElement instanceof HTMLInputElement;
  const isShort = innerWidth === fitted.width && height * scale < fitted.height * (1 - KEYBOARD_SHARE);
  // A keyboard that is put away takes a moment to go.
  const isOpen = isShort && (isTyping || document.body.classList.contains("keyboard"));
  document.body.classList.toggle("keyboard", isOpen);
  Object.assign(document.body.style, { top: isOpen ? `${offsetTop}px` : "", height: isOpen ? `${height}px` : "" });
  return isOpen;
}

/** Under a keyboard the screen keeps its size, and scrolls. */
function fit() {
  const { plain } = terminal.controls;
  document.body.classList.toggle("plain", plain);
  if (avoidKeyboard() && plain === fitted.plain) return plain ? transcript.showEnd() : paint();
  fitted = { plain, width: innerWidth, height: innerHeight };
  const room = stage.getBoundingClientRect();
  const size = plain ? PLAIN_SIZE : sizeFor(room.width, room.height);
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
  if (spot !== undefined && String(getSelection()) === "") call.send(spot.keys);
}

if (wantsPlain) {
  Object.assign(element("mode", HTMLAnchorElement), { href: "play", textContent: "Colour" });
  element("again", HTMLAnchorElement).search = "?plain";
}
// Reloading leads to the lobby.
history.replaceState(null, "", wantsPlain ? "play?plain" : "play");
document.body.classList.toggle("touch", isTouch);
terminal.controls.plain = wantsPlain;
words.addEventListener("click", tapSpot);
new ResizeObserver(fit).observe(stage);
visualViewport?.addEventListener("resize", fit);
visualViewport?.addEventListener("scroll", avoidKeyboard);
fit();
call.ring();
