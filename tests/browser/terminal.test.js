import assert from "node:assert/strict";
import { test } from "node:test";
import { Terminal } from "../../web/terminal.js";

const SEED = 1992;
const CASES = 2000;
const PIECES = [
  ...["\x1b", "\x1b[", "\x1b[", "\x1b_", "\x1b\\", "\r", "\n", "\b", "\0", "\x07", "\x9b", "?25", ";", "-", " "],
  ...["0", "1", "7", "31", "44", "97", "200", "9".repeat(400), "é", "█", "😀", "some words", ..."ABCDHJKLMP@hlmn"],
  ...["\x1b[99;99H", "\x1b[2J", "\x1b[K", "\x1b[1;35;46m"],
  ...['{"plain":true}', '{"typing":"text"}', "null", "[1]", "{"].map((json) => `\x1b_${json}\x1b\\`),
];

/** Gives whole numbers below a limit, by xorshift. */
function dice(seed) {
  let state = seed;
  return (limit) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) % limit;
  };
}

function after(texts, columns = 10, rows = 3) {
  const terminal = new Terminal();
  terminal.resize(columns, rows);
  for (const text of texts) terminal.write(text);
  return terminal;
}

function* inputs(roll) {
  for (let count = 0; count < CASES; count++) {
    const text = Array.from({ length: roll(60) }, () => PIECES[roll(PIECES.length)]).join("");
    yield { text, columns: 1 + roll(20), rows: 1 + roll(8) };
  }
}

function assertWithin(terminal, columns, rows, text) {
  const input = JSON.stringify(text);
  assert.deepEqual(
    terminal.rows.map((row) => row.length),
    new Array(rows).fill(columns),
    input,
  );
  assert.ok(terminal.rows[terminal.y]?.[terminal.x], input);
  const isDrawable = ({ glyph, ink, paper }) => glyph >= " " && ink >= 0 && ink < 16 && paper >= 0 && paper < 8;
  assert.ok(terminal.rows.flat().every(isDrawable), input);
}

test("codes move, colour and erase, and a full screen scrolls", () => {
  const terminal = after(["junk\x1b[2J\x1b[Hlost\r\nabcdef\x1b[3D\x1b[K\x1b[3;2H\x1b[1;33;44m@\r\n\x1b[0mx\by"]);
  assert.equal(terminal.text(), "abc\n @\ny");
  assert.deepEqual(terminal.rows[1][1], { glyph: "@", ink: 11, paper: 4 });
  assert.deepEqual(terminal.finished, ["lost", " @"]);
});

test("lines and characters are inserted and deleted", () => {
  const full = "abcd\r\nefgh\r\nijkl";
  assert.equal(after([full, "\x1b[H\x1b[1M"]).text(), "efgh\nijkl\n");
  assert.equal(after([full, "\x1b[2H\x1b[L"]).text(), "abcd\n\nefgh");
  assert.equal(after([full, "\x1b[1;2H\x1b[2P\x1b[B\x1b[7@"]).text(), "ad\ne       fg\nijkl");
});

test("no input, and no change of size, leads outside the screen", () => {
  const roll = dice(SEED);
  for (const { text, columns, rows } of inputs(roll)) {
    const terminal = after([text], columns, rows);
    assertWithin(terminal, columns, rows, text);
    const size = [1 + roll(20), 1 + roll(8)];
    terminal.resize(...size);
    assertWithin(terminal, ...size, text);
  }
});

test("the screen is the same however the input is divided", () => {
  const roll = dice(SEED);
  for (const { text, columns, rows } of inputs(roll)) {
    // The call's decoder never divides a character.
    const glyphs = [...text];
    const parts = [];
    while (glyphs.length > 0) parts.push(glyphs.splice(0, 1 + roll(6)).join(""));
    assert.deepEqual(after(parts, columns, rows), after([text], columns, rows), JSON.stringify(parts));
  }
});

test("a sysop's art may have bright paper, and the last column", () => {
  const terminal = after(["\x1b[103mab\x1b[2H\x1b[43mc"], 2);
  assert.deepEqual([terminal.rows[0][1].paper, terminal.rows[1][0].paper], [11, 3]);
  assert.equal(terminal.text(), "ab\nc\n");
});
