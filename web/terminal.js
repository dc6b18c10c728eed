// The screen, kept from what the doors send. It knows only the escape codes that they use.

/** @typedef {{ glyph: string, ink: number, paper: number }} Cell Colours are numbered as in SGR, with 8 for bright. */
/** @typedef {{ keys: string, label: string }} Button */
/** @typedef {{ x: number, y: number, width: number, keys: string }} Spot */
/** @typedef {{ plain: boolean, typing: "text" | "secret" | null, buttons: Button[], spots: Spot[] }} Controls */

const ESC = "\x1b";
const GREY = 7;
const LONGEST_SEQUENCE = 65536;

export class Terminal {
  /** @type {Cell[][]} */
  rows = [];
  columns = 0;
  x = 0;
  y = 0;
  showsCursor = true;
  /** @type {Controls} */
  controls = { plain: false, typing: null, buttons: [], spots: [] };
  /** @type {string[]} The rows that a line feed has ended, until they are taken. */
  finished = [];
  #ink = GREY;
  #paper = 0;
  #isBold = false;
  #sequence = "";

  /** @param {number} columns @param {number} rows */
  resize(columns, rows) {
    const lost = Math.max(0, this.y + 1 - rows);
    const old = this.rows.slice(lost);
    this.columns = columns;
    this.rows = Array.from({ length: rows }, (_, y) => this.#blankRow().map((blank, x) => old[y]?.[x] ?? blank));
    this.#moveTo(this.x, this.y - lost);
  }

  /** Forgets any code that a dropped line left unfinished. */
  interrupt() {
    this.#sequence = "";
  }

  /** @param {string} text */
  write(text) {
    for (const glyph of text) {
      if (this.#sequence !== "" || glyph === ESC) this.#continueSequence(glyph);
      else if (glyph === "\r") this.x = 0;
      else if (glyph === "\n") this.#feedLine();
      else if (glyph === "\b") this.#moveTo(this.x - 1, this.y);
      else if (glyph >= " ") this.#put(glyph);
    }
  }

  /** @param {number} y @returns {string} */
  line(y) {
    return (this.rows[y] ?? [])
      .map((cell) => cell.glyph)
      .join("")
      .trimEnd();
  }

  /** @returns {string} */
  text() {
    return this.rows.map((_, y) => this.line(y)).join("\n");
  }

  /** @param {string} glyph */
  #continueSequence(glyph) {
    this.#sequence += glyph;
    const sequence = this.#sequence;
    const isControl = sequence[1] === "[";
    const isReport = sequence[1] === "_";
    if (isControl && sequence.length > 2 && glyph >= "@") this.#obey(sequence.slice(2, -1), glyph);
    else if (isReport && sequence.endsWith(`${ESC}\\`)) this.#takeControls(sequence.slice(2, -2));
    else if ((sequence.length === 1 || isControl || isReport) && sequence.length < LONGEST_SEQUENCE) return;
    this.#sequence = "";
  }

  /** @param {string} json */
  #takeControls(json) {
    try {
      this.controls = { ...this.controls, ...JSON.parse(json) };
    } catch {
      // A door that was killed in the middle of it leaves the old ones.
    }
  }

  /** @param {string} parameters @param {string} command */
  #obey(parameters, command) {
    const numbers = parameters.split(";").map((number) => Number.parseInt(number, 10) || 0);
    const count = numbers[0] || 1;
    if (command === "A") this.#moveTo(this.x, this.y - count);
    else if (command === "B") this.#moveTo(this.x, this.y + count);
    else if (command === "C") this.#moveTo(this.x + count, this.y);
    else if (command === "D") this.#moveTo(this.x - count, this.y);
    else if (command === "H") this.#moveTo((numbers[1] || 1) - 1, count - 1);
    else if (command === "J") this.rows = this.rows.map(() => this.#blankRow());
    else if (command === "K") this.rows[this.y]?.fill(this.#cell(" "), this.x);
    else if (command === "L") this.#shift(this.rows, this.y, count, () => this.#blankRow());
    else if (command === "M") this.#shift(this.rows, this.y, -count, () => this.#blankRow());
    else if (command === "@") this.#shift(this.rows[this.y] ?? [], this.x, count, () => this.#cell(" "));
    else if (command === "P") this.#shift(this.rows[this.y] ?? [], this.x, -count, () => this.#cell(" "));
    else if (command === "m") for (const code of numbers) this.#setColour(code);
    else if (parameters === "?25") this.showsCursor = command === "h";
  }

  /**
   * Inserts at `from`, or deletes there if `count` is below 0. The length stays the same.
   * @template T @param {T[]} items @param {number} from @param {number} count @param {() => T} blank
   */
  #shift(items, from, count, blank) {
    const old = items.slice(from);
    for (const at of old.keys()) items[from + at] = old[at - count] ?? blank();
  }

  /** @param {number} code */
  #setColour(code) {
    if (code === 0) [this.#ink, this.#paper, this.#isBold] = [GREY, 0, false];
    else if (code === 1) this.#isBold = true;
    else if (code >= 30 && code <= 37) this.#ink = code - 30;
    else if (code >= 90 && code <= 97) this.#ink = code - 90 + 8;
    else if (code >= 40 && code <= 47) this.#paper = code - 40;
    else if (code >= 100 && code <= 107) this.#paper = code - 100 + 8;
  }

  /** @param {string} glyph */
  #put(glyph) {
    this.rows[this.y]?.splice(this.x, 1, this.#cell(glyph));
    this.#moveTo(this.x + 1, this.y);
  }

  #feedLine() {
    this.finished.push(this.line(this.y));
    if (this.y + 1 < this.rows.length) this.y += 1;
    else this.rows = [...this.rows.slice(1), this.#blankRow()];
  }

  /** @param {number} x @param {number} y */
  #moveTo(x, y) {
    this.x = Math.max(0, Math.min(x, this.columns - 1));
    this.y = Math.max(0, Math.min(y, this.rows.length - 1));
  }

  /** @param {string} glyph @returns {Cell} */
  #cell(glyph) {
    return { glyph, ink: this.#isBold ? this.#ink | 8 : this.#ink, paper: this.#paper };
  }

  /** @returns {Cell[]} */
  #blankRow() {
    return new Array(this.columns).fill({ glyph: " ", ink: GREY, paper: 0 });
  }
}
