// What a terminal sends for each key.

/** @type {Record<string, string | undefined>} */
export const NAMED_KEYS = {
  Enter: "\r",
  Escape: "\x1b",
  Backspace: "\b",
  Delete: "\x1b[3~",
  ArrowUp: "\x1b[A",
  ArrowDown: "\x1b[B",
  ArrowRight: "\x1b[C",
  ArrowLeft: "\x1b[D",
  Home: "\x1b[H",
  End: "\x1b[F",
  PageUp: "\x1b[5~",
  PageDown: "\x1b[6~",
  Clear: "5",
};

/** Tab and the shortcuts stay the browser's. @param {KeyboardEvent} event @returns {string | undefined} */
export function sentBy(event) {
  const isAltGraph = event.ctrlKey && event.altKey;
  if (event.metaKey || (event.ctrlKey && !isAltGraph) || event.isComposing) return undefined;
  if ([...event.key].length === 1) return event.key;
  return event.altKey ? undefined : NAMED_KEYS[event.key];
}

/** Pasted text stays text. @param {string} text @returns {string} */
export function asTyping(text) {
  return text.replace(/\r?\n/g, "\r").replace(/[^\r\P{Cc}]/gu, " ");
}
