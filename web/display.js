// Paints the terminal on a canvas, as large as the room allows.

import { COLOURS, Glyphs } from "./glyphs.js";

/** @typedef {{ columns: number, rows: number }} Size */

const USUAL = { columns: 80, rows: 24 };
const UPRIGHT = { columns: 44, rows: 26 };
const WIDEST_UPRIGHT = 71;
const MOST_ROWS = 44;
/** In CSS pixels. */
const NARROWEST_READABLE = 7;
/** A cell's height over its width. */
const SQUATTEST = 1.4;
const SHAPELY = 1.5;
const TALLEST = 2;

/** The doors never write in the last column. @param {Size} size @param {number} width @param {number} height */
function cellWidth({ columns, rows }, width, height) {
  return Math.min(width / (columns - 1), height / rows / SQUATTEST);
}

/** @param {number} width @param {number} height @returns {Size} */
export function sizeFor(width, height) {
  const usual = cellWidth(USUAL, width, height);
  const upright = cellWidth(UPRIGHT, width, height);
  if (usual >= Math.min(NARROWEST_READABLE, upright)) {
    return { columns: USUAL.columns, rows: within(USUAL.rows, height / (usual * TALLEST), MOST_ROWS) };
  }
  return {
    columns: within(UPRIGHT.columns, width / upright + 1, WIDEST_UPRIGHT),
    rows: within(UPRIGHT.rows, height / (upright * SHAPELY), MOST_ROWS),
  };
}

/** @param {number} least @param {number} wanted @param {number} most */
function within(least, wanted, most) {
  return Math.max(least, Math.min(Math.floor(wanted) || 0, most));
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
    const widest = cellWidth(size, room.width, room.height) * devicePixelRatio;
    const tallest = (room.height * devicePixelRatio) / size.rows;
    const width = Math.max(1, Math.floor(widest));
    const height = Math.max(1, Math.floor(Math.min(tallest, widest * TALLEST)));
    this.#glyphs = new Glyphs(this.#font, width, height);
    this.#canvas.width = width * (size.columns - 1);
    this.#canvas.height = height * size.rows;
    const lengths = {
      "cell-width": width,
      "cell-height": height,
      width: this.#canvas.width,
      height: this.#canvas.height,
    };
    for (const [name, pixels] of Object.entries(lengths)) {
      this.#canvas.parentElement?.style.setProperty(`--${name}`, `${pixels / devicePixelRatio}px`);
    }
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

  /** Where the room is too short for the picture, shows the part that ends with this row. @param {number} y */
  reveal(y) {
    const room = this.#canvas.parentElement;
    room?.scrollTo(0, ((y + 1) * this.#glyphs.height) / devicePixelRatio - room.clientHeight);
  }

  /** @param {MouseEvent} event @returns {{ x: number, y: number }} In cells, with their fractions. */
  placeOf(event) {
    const { left, top, width } = this.#canvas.getBoundingClientRect();
    const scale = this.#canvas.width / width;
    return {
      x: ((event.clientX - left) * scale) / this.#glyphs.width,
      y: ((event.clientY - top) * scale) / this.#glyphs.height,
    };
  }
}
