/** Back, forward and play, for a figure with steps. */

import { words } from "../site.js";
import { hit, one } from "./dom.js";

/** @import { Store } from "../state/store.js" */

const SLOWEST = 750; // milliseconds a step, at first; a long run gathers speed
const FASTEST = 45;

export class Stepper {
  #timer = 0;

  /** @param {HTMLElement} box @param {Store} store */
  constructor(box, store) {
    this.store = store;
    this.name = box.dataset.control ?? "";
    this.button = one(box, '[data-move="play"]');
    box.addEventListener("click", (event) => {
      const move = hit(event, "[data-move]")?.dataset.move;
      if (move === "play") return this.#timer ? this.pause() : this.#play();
      this.pause();
      if (move === "start" || move === "end") this.#go(() => (move === "end" ? this.#last : 0));
      else if (move) this.#go(() => this.#now + Number(move) - (this.#now % Number(move)));
    });
  }

  get #last() {
    return this.store.frame.controls[this.name].max ?? 0;
  }

  get #now() {
    const { state, config, frame } = this.store;
    const step = Number(state[this.name] ?? config.defaults[this.name] ?? frame.controls[this.name].value);
    return step < 0 ? this.#last : Math.min(step, this.#last);
  }

  /** @param {() => number} step Worked out when its turn comes. */
  #go(step) {
    this.store.move(this.name, () => (step() >= this.#last ? "-1" : String(Math.max(0, step()))));
  }

  #play() {
    this.#go(() => (this.#now >= this.#last ? 0 : this.#now + 1));
    let played = 0;
    const advance = () => {
      if (this.#now >= this.#last || this.store.problem) return this.pause();
      if (this.store.settled) this.#go(() => this.#now + 1);
      const haste = this.#last > 16 ? 0.86 ** Math.max(0, played++ - 3) : 1;
      this.#timer = setTimeout(advance, Math.max(FASTEST, SLOWEST * haste));
    };
    this.#timer = setTimeout(advance, SLOWEST);
    this.#label(true);
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#label(false);
  }

  /** @param {boolean} playing */
  #label(playing) {
    this.button.toggleAttribute("data-playing", playing);
    this.button.title = playing ? words.pause : words.play;
    this.button.ariaLabel = this.button.title;
  }
}
