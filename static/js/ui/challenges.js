/** A figure's challenges: the card that is open, and Python's verdict, which lasts as long as the state judged. */
import { same } from "../state/link.js";
import { all, one, setText } from "./dom.js";

/** @import { Figure } from "./figure.js" */
/** @import { Link } from "../types.js" */

/** The name of the challenge that a figure's HTML has open. @param {HTMLElement} root */
export const openChallenge = (root) =>
  root.querySelector(".challenge:not([hidden])")?.getAttribute("data-challenge") ?? "";

export class Challenges {
  /** @type {Link | null} The state that the verdict on screen is about. */
  #judged = null;
  #turn = 0; // a verdict that was asked for in an earlier turn is late
  /** Whether the open prediction has been made. */
  answered = false;

  /** @param {Figure} figure */
  constructor(figure) {
    this.figure = figure;
    /** The challenge that is open. */
    this.name = openChallenge(figure.root);
    figure.store.addEventListener("state", () => {
      if (this.#judged && !same(this.#judged, figure.store.state)) this.#say("");
    });
  }

  get #card() {
    return one(this.figure.root, `[data-challenge="${this.name}"]`);
  }

  /** The controls that would give away the open prediction's answer. */
  get locks() {
    return (!this.answered && this.figure.config.challenges[this.name]?.locks) || [];
  }

  /** Show a challenge's card afresh, or with no name none. @param {string} name */
  show(name, answered = false) {
    this.#turn++;
    this.name = name;
    this.answered = answered;
    for (const card of all(this.figure.root, ".challenge")) {
      card.hidden = card.dataset.challenge !== name;
      card.classList.toggle("answered", answered);
    }
    this.#say("");
    this.figure.showControls();
  }

  /** @param {string} name */
  begin(name) {
    this.show(name);
    this.figure.store.replace(this.figure.config.challenges[name].start);
  }

  beginNext() {
    const names = Object.keys(this.figure.config.challenges);
    this.begin(names[(names.indexOf(this.name) + 1) % names.length]);
    this.#card.focus();
  }

  hint() {
    this.#say(one(this.#card, "[data-hint]").dataset.hint ?? "");
  }

  /** @param {string} choice Of a prediction. */
  async check(choice) {
    const { figure, name } = this;
    const turn = ++this.#turn;
    const state = await figure.newestState();
    const { solved, message, reveal } = await figure.ask("verdict", { challenge: name, choice }, state);
    if (turn !== this.#turn || (!reveal && !same(state, await figure.newestState()))) return;
    if (reveal) {
      this.show(name, true);
      figure.store.replace(reveal);
    }
    figure.store.inTurn(() => name === this.name && this.#say(message, reveal ?? state, solved));
  }

  /** @param {string} text @param {Link | null} judged */
  #say(text, judged = null, solved = false) {
    this.#judged = judged;
    if (!this.name) return;
    this.#card.classList.toggle("solved", solved);
    setText(one(this.#card, ".verdict"), text);
  }
}
