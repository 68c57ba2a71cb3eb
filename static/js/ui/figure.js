/** One live figure: it joins the store to the chart, the controls and the text. */

import { ask, json } from "../backend/http.js";
import { Chart } from "../plot/chart.js";
import { Handles } from "../plot/handles.js";
import { Points } from "../plot/points.js";
import { words } from "../site.js";
import { Store } from "../state/store.js";
import * as controls from "./controls.js";
import { all, debounce, hit, morph, one, setText } from "./dom.js";
import { Stepper } from "./stepper.js";

/** @import { Config, Link } from "../types.js" */

const QUIET = 900; // milliseconds without change before a screen reader hears the narration
const UNHURRIED = 260; // a frame that follows the last by more than this is eased in

/** @type {Map<string, Figure>} The figures on this page. */
export const figures = new Map();

export class Figure {
  /** @type {Record<string, string>} The HTML in each slot. */
  #html = {};
  /** @type {string | null} */
  #work = null;
  #lastFrame = 0;
  #pressed = false;
  #started = false;
  /** A message of the page's own, which stays until the reader's next press. */
  #notice = "";
  /** @type {Link | null} The reader's data as it last was, for when the example has taken its place. */
  own = null;
  /** @type {string | undefined} The points last handed on to other figures, if these are the reader's. */
  carried;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    /** @type {Config} */
    this.config = JSON.parse(one(root, "script").textContent ?? "");
    this.id = this.config.id;
    this.store = new Store(this.config);
    this.chart = new Chart(one(root, ".chart"), this.config.layout, () => this.#drawn());
    this.handles = new Handles(one(root, ".handles"), this.store, this.chart);
    this.points = new Points(one(root, ".handles"), this.store, this.chart);
    this.steppers = all(root, ".stepper").map((box) => new Stepper(box, this.store));
    /** The challenge that is open. */
    this.challenge = root.querySelector(".challenge:not([hidden])")?.getAttribute("data-challenge") ?? "";
    figures.set(this.id, this);

    const rested = debounce(() => this.#rested(), QUIET);
    this.store.addEventListener("frame", () => {
      this.#show();
      rested();
    });
    this.store.addEventListener("status", () => this.#showStatus());
    this.store.addEventListener("state", () => this.store.state.points && this.offer(this.store.state));
    root.addEventListener("keydown", () => this.say(""));
    controls.listen(root, this.store);
    root.addEventListener("pointerdown", (event) => {
      this.#pressed = true;
      this.say("");
      if (!hit(event, '[data-move="play"]')) this.pause();
    });
    for (const type of ["pointerup", "pointercancel"]) {
      root.addEventListener(type, () => {
        this.#pressed = false;
      });
    }
    // The narration keeps the most room that it has needed, so that what is under it does not jump.
    const narration = one(root, ".narration");
    new ResizeObserver(([{ contentRect }]) => {
      if (this.#lastFrame) narration.style.minBlockSize = `${contentRect.height}px`;
    }).observe(narration);
    this.offer(this.store.state.points ? this.store.state : null);
  }

  /** Draw the plot. Until then a figure costs nothing. */
  start() {
    if (!this.#started) new ResizeObserver(() => this.restyle()).observe(this.chart.element);
    this.#started = true;
    return this.chart.draw(this.store.frame.plot);
  }

  restyle() {
    if (!this.#started) return;
    this.chart.element.classList.remove("eased");
    one(this.root, ".narration").style.minBlockSize = "";
    return this.chart.restyle();
  }

  pause() {
    for (const stepper of this.steppers) stepper.pause();
  }

  /** @param {boolean} editing */
  edit(editing) {
    this.points.editing = editing;
    this.#showTools();
    if (this.chart.boxes.length) this.points.update();
  }

  /** @param {string} job @param {Record<string, string | number>} [given] */
  ask(job, given) {
    return ask(this.id, job, this.store.state, given);
  }

  /** @param {string} message */
  say(message) {
    this.#notice = message;
    this.#showStatus();
  }

  /** @param {Link | null} own */
  offer(own) {
    this.own = this.store.state.points ? this.store.state : own;
    this.#showTools();
  }

  /** Open a challenge's card afresh, or with no name close it. @param {string} name */
  showChallenge(name) {
    this.challenge = name;
    for (const card of all(this.root, ".challenge")) {
      card.hidden = card.dataset.challenge !== name;
      card.classList.remove("solved");
      setText(one(card, ".verdict"), "");
    }
  }

  #show() {
    const { frame } = this.store;
    const now = performance.now();
    this.chart.element.classList.toggle("eased", !this.#pressed && now - this.#lastFrame > UNHURRIED);
    this.#lastFrame = now;
    for (const [name, html] of Object.entries(frame.html)) {
      if (html !== this.#html[name]) morph(one(this.root, `[data-slot="${name}"]`), html);
    }
    this.#html = frame.html;
    setText(one(this.root, ".narration"), frame.narration);
    const prompt = one(this.root, ".prompt");
    setText(prompt, frame.prompt || (prompt.dataset.usual ?? ""));
    setText(one(this.root, ".note"), frame.note);
    controls.show(this.root, this.store);
    this.#showTools();
    this.start();
  }

  #drawn() {
    this.handles.update();
    this.points.update();
    if ("drawn" in this.root.dataset) return;
    this.root.dataset.drawn = "";
    const { main } = this.config;
    if (main) setTimeout(() => this.store.prepare(main));
  }

  #showTools() {
    if (!this.config.takesPoints) return;
    const editable = Boolean(this.store.frame.editable);
    const button = one(this.root, '[data-do="edit"]');
    button.hidden = !editable;
    button.ariaPressed = String(this.points.editing);
    this.points.editing &&= editable;
    one(this.root, ".editing").hidden = !this.points.editing;
    one(this.root, '[data-do="example"]').hidden = !("points" in this.store.state);
    one(this.root, '[data-do="own"]').hidden = !this.own || "points" in this.store.state;
  }

  #showStatus() {
    one(this.root, ".plot").ariaBusy = String(this.store.busy && !this.store.problem);
    const { problem, state } = this.store;
    const instead = problem?.details.parameter === "points" && !state.points ? ` ${words.exampleShown}` : "";
    setText(one(this.root, ".message"), problem ? problem.message + instead : this.#notice);
  }

  #rested() {
    setText(one(this.root, ".announcer"), this.store.frame.narration);
  }
}
