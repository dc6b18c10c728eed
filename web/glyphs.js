// The PC's characters and colours, drawn as outlines so that they are sharp at any size.

/** @typedef {Record<string, number[] | undefined>} Font Each character's rows of dots. */

const DOTS_ACROSS = 9;
const SHADES = "░▒▓";
export const COLOURS = "000 a00 0a0 a50 00a a0a 0aa aaa 555 f55 5f5 ff5 55f f5f 5ff fff".split(" ");

export class Glyphs {
  #font;
  /** @type {Map<string, HTMLCanvasElement>} */
  #drawn = new Map();

  /** @param {Font} font @param {number} width @param {number} height A cell's, in the device's own pixels. */
  constructor(font, width, height) {
    this.#font = font;
    this.width = width;
    this.height = height;
  }

  /** @param {string} glyph @param {number} ink @returns {HTMLCanvasElement} */
  picture(glyph, ink) {
    const key = `${glyph}${ink}`;
    const picture = this.#drawn.get(key) ?? this.#draw(glyph, ink);
    this.#drawn.set(key, picture);
    return picture;
  }

  /** @param {string} glyph @param {number} ink @returns {HTMLCanvasElement} */
  #draw(glyph, ink) {
    const picture = Object.assign(document.createElement("canvas"), { width: this.width, height: this.height });
    const pen = picture.getContext("2d");
    if (pen === null) return picture;
    pen.fillStyle = `#${COLOURS[ink]}`;
    const rows = this.#font[glyph];
    if (rows === undefined) {
      // A letter of a player's that the PC never had.
      pen.font = `${this.height * 0.8}px monospace`;
      pen.fillText(glyph, 0, this.height * 0.78, this.width);
      return picture;
    }
    // A shade's last column is blank, and would stripe the walls.
    const across = SHADES.includes(glyph) ? DOTS_ACROSS - 1 : DOTS_ACROSS;
    pen.scale(this.width / across, this.height / rows.length);
    for (const [y, row] of rows.entries()) {
      for (const run of row.toString(2).padStart(DOTS_ACROSS, "0").matchAll(/1+/g)) {
        pen.rect(run.index, y, run[0].length, 1);
      }
    }
    pen.fill();
    return picture;
  }
}
