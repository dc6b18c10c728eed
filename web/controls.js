// The keyboard, the pad, the buttons and the text field.

import { asTyping, NAMED_KEYS, sentBy } from "./keys.js";

/** @type {Record<string, string | undefined>} */
const KEY_SIGNS = { "\r": "Enter", " ": "Space" };

/** @template {HTMLElement} T @param {string} id @param {new () => T} kind @returns {T} */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`the page has no ${id}`);
}

export class Controls {
  #send;
  #field = element("field", HTMLInputElement);
  #buttons = element("buttons", HTMLElement);
  #wantsLine = false;
  #offered = "";

  /** @param {(keys: string) => void} send */
  constructor(send) {
    this.#send = send;
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("paste", (event) => {
      if (event.target !== this.#field) send(asTyping(event.clipboardData?.getData("text") ?? ""));
    });
    // Phones' keyboards give no usable keydown, so a key is read from the field.
    this.#field.addEventListener("input", () => {
      if (!this.#wantsLine) this.#sendField("");
    });
    element("typing", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      this.#sendField("\r");
    });
    this.#onTap(element("send", HTMLButtonElement), "\r");
    this.#onTap(element("escape", HTMLButtonElement), "\x1b");
    for (const button of element("pad", HTMLElement).querySelectorAll("button")) {
      this.#onTap(button, NAMED_KEYS[button.value] ?? "");
    }
  }

  /** @param {import("./terminal.js").Controls} controls @param {string} prompt The row that the cursor is on. */
  offer({ typing, buttons, plain }, prompt) {
    const wantsLine = typing !== null;
    const isTouch = document.body.classList.contains("touch");
    document.body.classList.toggle("typing", wantsLine);
    this.#field.type = typing === "secret" ? "password" : "text";
    this.#field.placeholder = wantsLine ? prompt.trim() || "Type here" : "Keyboard";
    if (wantsLine !== this.#wantsLine) {
      this.#wantsLine = wantsLine;
      this.#field.value = "";
      if (isTouch) this.#field[wantsLine ? "focus" : "blur"]();
    }
    if (plain && !isTouch && document.activeElement === document.body) this.#field.focus();
    const offered = JSON.stringify(buttons);
    if (offered === this.#offered) return;
    this.#offered = offered;
    this.#buttons.replaceChildren(...buttons.map((button) => this.#button(button)));
    this.#buttons.scrollTop = 0;
  }

  /** @param {import("./terminal.js").Button} button @returns {HTMLButtonElement} */
  #button({ keys, label }) {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: label });
    // The game's hints name keys.
    button.dataset.key = KEY_SIGNS[keys] ?? keys;
    this.#onTap(button, keys);
    return button;
  }

  /** @param {HTMLButtonElement} button @param {string} keys */
  #onTap(button, keys) {
    // Taking the focus would close the phone's keyboard.
    button.addEventListener("mousedown", (event) => event.preventDefault());
    button.addEventListener("click", () => (keys === "\r" ? this.#sendField(keys) : this.#send(keys)));
  }

  /** @param {string} ending */
  #sendField(ending) {
    this.#send(asTyping(this.#field.value) + ending);
    this.#field.value = "";
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const keys = sentBy(event);
    // The door's own line may hold a suggestion to rub out.
    const isForDoor = event.key === "Escape" || (event.key === "Backspace" && this.#field.value === "");
    const isEditing = event.target === this.#field && this.#wantsLine && !isForDoor;
    const isOnControl = event.target instanceof HTMLButtonElement || event.target instanceof HTMLAnchorElement;
    if (keys === undefined || isEditing || (isOnControl && ["\r", " "].includes(keys))) return;
    event.preventDefault();
    this.#send(keys);
  }
}
