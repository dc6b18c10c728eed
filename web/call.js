// The line to the server, which comes back by itself.

/**
 * @typedef {object} Listener
 * @property {(text: string) => void} show
 * @property {(trouble: string, isOver: boolean) => void} tell Called with no trouble once the line is open.
 */

const NORMAL_CLOSE = 1000;
/** The least that MESSAGESIZE can be. */
const LONGEST_MESSAGE = 64;
const FIRST_RETRY_MS = 300;
const SLOWEST_RETRY_MS = 10_000;
const CHECK_EVERY_MS = 15_000;

export class Call {
  #listener;
  #plain;
  /** Where the caller is, so that a new call goes back there. */
  #door;
  #size = { columns: 80, rows: 24 };
  /** @type {WebSocket | null} */
  #socket = null;
  #isOver = false;
  #hasAnswered = true;
  #wait = FIRST_RETRY_MS;
  #retry = 0;

  /** @param {Listener} listener @param {boolean} plain @param {string} door */
  constructor(listener, plain, door) {
    this.#listener = listener;
    this.#plain = plain;
    this.#door = door;
    setInterval(() => this.#check(), CHECK_EVERY_MS);
    const wake = () => (this.#socket === null ? this.ring() : this.#sendSize());
    addEventListener("online", wake);
    document.addEventListener("visibilitychange", wake);
  }

  /** A page that nobody is looking at does not take the wizard from one that somebody is. */
  ring() {
    clearTimeout(this.#retry);
    if (this.#isOver || this.#socket !== null || document.hidden) return;
    const address = new URL("call", location.href.replace(/^http/, "ws"));
    const wishes = { ...this.#size, plain: this.#plain, door: this.#door };
    for (const [name, value] of Object.entries(wishes)) address.searchParams.set(name, String(value));
    const socket = new WebSocket(address);
    const decoder = new TextDecoder();
    this.#socket = socket;
    this.#hasAnswered = true;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      this.#listener.tell("", false);
      this.#sendSize();
    };
    socket.onmessage = ({ data }) => {
      this.#hasAnswered = true;
      this.#wait = FIRST_RETRY_MS;
      if (typeof data === "string") this.#door = JSON.parse(data).door ?? "";
      else this.#listener.show(decoder.decode(data, { stream: true }));
    };
    socket.onclose = ({ code, reason }) => this.#lose(code === NORMAL_CLOSE, reason);
  }

  /** @param {string} keys */
  send(keys) {
    const bytes = new TextEncoder().encode(keys);
    for (let start = 0; start < bytes.length; start += LONGEST_MESSAGE) {
      this.#post(bytes.subarray(start, start + LONGEST_MESSAGE));
    }
  }

  /** @param {import("./display.js").Size} size */
  resize(size) {
    this.#size = size;
    this.#sendSize();
  }

  #sendSize() {
    this.#post(JSON.stringify(this.#size));
  }

  /** @param {string | Uint8Array<ArrayBuffer>} message */
  #post(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(message);
  }

  /** A phone that changes network is not told that its line is dead. The server answers every size. */
  #check() {
    if (this.#socket === null || document.hidden) return;
    if (this.#hasAnswered) {
      this.#hasAnswered = false;
      this.#sendSize();
    } else {
      this.#lose(false, "");
    }
  }

  /** @param {boolean} isOver @param {string} reason */
  #lose(isOver, reason) {
    if (this.#socket !== null) Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
    this.#socket = null;
    this.#isOver = isOver;
    this.#listener.tell(isOver ? "The call is over." : reason || "The line dropped. Calling back…", isOver);
    this.#retry = window.setTimeout(() => this.ring(), this.#wait);
    this.#wait = Math.min(this.#wait * 2, SLOWEST_RETRY_MS);
  }
}
