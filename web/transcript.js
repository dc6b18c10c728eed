// Plain mode as real text, which a screen reader follows line by line.

const MOST_LINES = 500;

export class Transcript {
  #said;
  #prompt;

  /** @param {HTMLElement} said @param {HTMLElement} prompt */
  constructor(said, prompt) {
    this.#said = said;
    this.#prompt = prompt;
  }

  /** @param {string[]} lines @param {string} prompt */
  add(lines, prompt) {
    this.#said.append(...lines.map((textContent) => Object.assign(document.createElement("p"), { textContent })));
    while (this.#said.childElementCount > MOST_LINES) this.#said.firstElementChild?.remove();
    if (this.#prompt.textContent !== prompt) this.#prompt.textContent = prompt;
    this.showEnd();
  }

  showEnd() {
    this.#prompt.parentElement?.scrollTo(0, this.#prompt.parentElement.scrollHeight);
  }
}
