// Paints the terminal on a canvas, as large as the room allows.

import { COLOURS, Glyphs } from "./glyphs.js";

/** @typedef {{ columns: number, rows: number }} Size */

const USUAL = { columns: 80, rows: 24 };
const SIDEWAYS = { columns: 72, rows: 20 };
const UPRIGHT = { columns: 44, fewestRows: 26, mostRows: 44 };
/** In CSS pixels. */
const NARROWEST_READABLE = 7.5;
/** A cell's height over its width. */
const SQUATTEST = 1.5;
const TALLEST = 2;

/** @param {number} width @param {number} height @returns {Size} */
export function sizeFor(width, height) {
  if (width / USUAL.columns >= NARROWEST_READABLE + 0.5) return USUAL;
  if (width > height * 1.2) return SIDEWAYS;
  const rows = Math.floor(height / ((width / UPRIGHT.columns) * SQUATTEST));
  return { columns: UPRIGHT.columns, rows: Math.max(UPRIGHT.fewestRows, Math.min(rows, UPRIGHT.mostRows)) };
}

export class Display {
  #canvas;
  #font;
  #glyphs;
  /** @type {string[]} What each row showed when it was last painted. */
  #painted = [];

  /** @param {HTMLCanvasElement} canvas @param {import("./glyphs.js").Font} font */
  constructor(canvas, font) {
    this.#canvas = canvas;
    this.#font = font;
    this.#glyphs = new Glyphs(font, 1, 1);
  }

  /** Cells are whole pixels, so that walls have no seams. @param {Size} size @param {DOMRect} room */
  fit(size, room) {
    // The doors never write in the last column.
    const columns = size.columns - 1;
    const widest = (room.width * devicePixelRatio) / columns;
    const tallest = (room.height * devicePixelRatio) / size.rows;
    const width = Math.max(1, Math.floor(Math.min(widest, tallest / (SQUATTEST - 0.1))));
    const height = Math.max(1, Math.floor(Math.min(tallest, widest * TALLEST)));
    this.#glyphs = new Glyphs(this.#font, width, height);
    this.#canvas.width = width * columns;
    this.#canvas.height = height * size.rows;
    this.#canvas.style.width = `${this.#canvas.width / devicePixelRatio}px`;
    this.#painted = [];
  }

  /** @param {import("./terminal.js").Terminal} terminal */
  paint(terminal) {
    const pen = this.#canvas.getContext("2d", { alpha: false });
    if (pen === null) return;
    const { width, height } = this.#glyphs;
    for (const [y, row] of terminal.rows.entries()) {
      const cursor = terminal.showsCursor && terminal.y === y ? terminal.x : -1;
      const look = JSON.stringify([cursor, row]);
      if (look === this.#painted[y]) continue;
      this.#painted[y] = look;
      for (const [x, { glyph, ink, paper }] of row.entries()) {
        pen.fillStyle = `#${COLOURS[paper]}`;
        pen.fillRect(x * width, y * height, width, height);
        if (glyph !== " ") pen.drawImage(this.#glyphs.picture(glyph, ink), x * width, y * height);
        if (x === cursor) pen.drawImage(this.#glyphs.picture("_", COLOURS.length - 1), x * width, y * height);
      }
    }
  }

  /** @param {MouseEvent} event @returns {{ x: number, y: number }} In cells, with their fractions. */
  placeOf(event) {
    const scale = this.#canvas.width / this.#canvas.clientWidth;
    return { x: (event.offsetX * scale) / this.#glyphs.width, y: (event.offsetY * scale) / this.#glyphs.height };
  }
}
