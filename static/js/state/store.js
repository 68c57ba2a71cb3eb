/**
 * A figure's state, and the frame that shows it. One request is in flight at a time, the newest state wins,
 * and nothing older than the frame on screen is ever drawn.
 *
 * Events: "state" when the state changes, "frame" when there is a new frame, "status" for `busy` and `problem`.
 */

import { ask, Failure, json } from "../backend/http.js";
import { merge, same } from "./link.js";
import { Sweeps } from "./sweeps.js";

/** @import { Config, Frame, Gesture, Link, Patch } from "../types.js" */

const MOST_UNDONE = 100;

export class Store extends EventTarget {
  #version = 0; // of the state
  #shown = 0; // the version that `frame` shows
  #moving = ""; // the control whose moves count as one step for Undo
  #epoch = 0; // counts whole replacements of the state, which void any gesture in flight
  /** @type {Gesture[]} */
  #gestures = [];
  /** @type {Link[]} */
  #past = [];
  /** @type {Link[]} */
  #future = [];
  /** @type {Link} */
  #lastGood;

  /** @param {Config} config */
  constructor(config) {
    super();
    this.config = config;
    this.state = config.state;
    this.#lastGood = config.state;
    this.frame = config.frame;
    this.busy = false;
    /** @type {Failure | null} */
    this.problem = null;
    this.sweeps = new Sweeps(config, () => this.#catchUp());
  }

  /** Whether the frame shows the state. */
  get settled() {
    return this.#shown === this.#version && !this.#gestures.length;
  }

  /** @param {Patch} patch */
  set(patch) {
    this.#change(merge(this.state, patch, this.config.defaults));
  }

  /** @param {string} control @param {string | null} value */
  move(control, value) {
    if (control !== this.#moving) this.checkpoint();
    this.#moving = control;
    const resets = this.config.controls[control]?.resets ?? [];
    this.set({ ...Object.fromEntries(resets.map((name) => [name, null])), [control]: value });
    this.prepare(control);
  }

  /** @param {Link} state */
  replace(state) {
    this.#epoch++;
    this.#gestures = [];
    this.#change(state);
  }

  /**
   * Ask Python what a gesture does to the state.
   * @param {Gesture} gesture
   * @param {boolean} [continues] It is part of a drag, and supersedes the part before it.
   */
  perform(gesture, continues = false) {
    if (continues && this.#gestures.at(-1)?.id === gesture.id) this.#gestures.pop();
    this.#gestures.push(gesture);
    this.#pump();
  }

  /** @param {string} control */
  prepare(control) {
    const shown = this.frame.controls[control];
    if (shown && !shown.disabled && !this.problem) this.sweeps.prepare(control, this.state, shown);
  }

  /** Mark the state as one that Undo comes back to. */
  checkpoint() {
    this.#past = [...this.#past.slice(1 - MOST_UNDONE), this.state];
    this.#future = [];
    this.#moving = "";
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  /** @param {Link[]} from @param {Link[]} to */
  #travel(from, to) {
    let state = from.pop();
    while (state && same(state, this.state)) state = from.pop();
    if (!state) return;
    to.push(this.state);
    this.#moving = "";
    this.replace(state);
  }

  /** @param {Link} state */
  #change(state) {
    if (this.problem?.kind === "refused") this.#report(null);
    if (same(state, this.state)) {
      if (this.settled) this.#emit("frame"); // puts right an input that was left holding something else
      return;
    }
    this.state = state;
    this.#version++;
    this.#emit("state");
    this.#catchUp();
  }

  #catchUp() {
    if (this.#shown === this.#version) return;
    const frame = this.sweeps.find(this.state);
    if (frame) this.#show(frame, this.#version, this.state);
    else this.#pump();
  }

  /** @param {Frame} frame @param {number} version @param {Link} state */
  #show(frame, version, state) {
    if (version <= this.#shown) return;
    this.#shown = version;
    this.#lastGood = state;
    this.frame = frame;
    this.#emit("frame");
  }

  async #pump() {
    if (this.busy) return;
    this.busy = true;
    this.#emit("status");
    for (let failures = 0; !this.settled; ) {
      const [gesture, version, epoch] = [this.#gestures.shift(), this.#version, this.#epoch];
      try {
        await this.#request(gesture);
        failures = 0;
        this.#report(null);
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        if (error.kind === "refused") {
          if (version === this.#version) this.#refuse(error);
          continue;
        }
        if (gesture && epoch === this.#epoch) this.#gestures.unshift(gesture);
        this.#report(error);
        const seconds = Number(error.details.wait) || Math.min(0.25 * 2 ** failures++, 3);
        await new Promise((wake) => setTimeout(wake, seconds * 1000 * (1 + Math.random() / 4)));
      }
    }
    if (this.problem?.kind !== "refused") this.problem = null;
    this.busy = false;
    this.#emit("status");
  }

  /** @param {Gesture | undefined} gesture */
  async #request(gesture) {
    const [sent, version, epoch] = [this.state, this.#version, this.#epoch];
    const given = gesture ? { handle: gesture.id, x: gesture.x, y: gesture.y } : undefined;
    const { frame, patch } = await json(
      ask(this.config.id, "frame", sent, { ...given, unfolded: "0,1,2,tables" }),
    );
    if (!gesture) return this.#show(frame, version, sent);
    if (epoch !== this.#epoch) return;
    const undisturbed = version === this.#version;
    const stillWanted = Object.entries(patch).filter(([name]) => this.state[name] === sent[name]);
    this.state = merge(this.state, Object.fromEntries(stillWanted), this.config.defaults);
    this.#version++;
    this.#emit("state");
    if (undisturbed) this.#show(frame, this.#version, this.state);
  }

  /** Go back to the state on screen, and say why. @param {Failure} refusal */
  #refuse(refusal) {
    this.state = this.#lastGood;
    this.#shown = ++this.#version;
    this.#report(refusal);
    this.#emit("state");
    this.#emit("frame");
  }

  /** @param {Failure | null} problem */
  #report(problem) {
    if (problem === this.problem) return;
    this.problem = problem;
    this.#emit("status");
  }

  /** @param {"state" | "frame" | "status"} type */
  #emit(type) {
    this.dispatchEvent(new Event(type));
  }
}
