/** One button that roves over many points: to pick one or, while editing, to move, add and remove them. */

import { words } from "../site.js";
import { hit, setAttribute } from "../ui/dom.js";
import { ARROWS, follow, nearest, nudged, pointerAt, put } from "./dragging.js";
import { toCoordinates, toPixels } from "./geometry.js";

/** @import { Chart } from "./chart.js" */
/** @import { Place } from "./dragging.js" */
/** @import { Store } from "../state/store.js" */

const REACH = 22; // pixels within which a point counts as the one meant

export class Points {
  editing = false;
  #index = 0;
  #dragged = false;
  /** @type {Place | null} Where the keys have taken the point, ahead of the server's reply. */
  #keyed = null;

  /** @param {HTMLElement} layer @param {Store} store @param {Chart} chart */
  constructor(layer, store, chart) {
    this.layer = layer;
    this.store = store;
    this.chart = chart;
    this.button = Object.assign(document.createElement("button"), { type: "button", hidden: true });
    this.button.className = "handle roving";
    layer.prepend(this.button);
    /** @param {string} type @param {(event: any) => void} listener */
    const on = (type, listener) =>
      layer.addEventListener(
        type,
        (event) => this.#targets && !hit(event, ".handle:not(.roving)") && listener(event),
      );
    on("pointermove", (event) => event.buttons || this.#rove(event));
    on("pointerdown", (event) => this.#grab(event));
    on("click", (event) => this.#tap(event));
    on("keydown", (event) => this.#press(event));
    // A touch that starts on a point drags it; anywhere else, it scrolls the page.
    layer.addEventListener("touchstart", (event) => this.#dragged && event.preventDefault(), {
      passive: false,
    });
  }

  get #targets() {
    return this.editing ? this.store.frame.editable : this.store.frame.picks;
  }

  get #places() {
    const targets = this.#targets;
    return targets?.x.map((x, index) => toPixels(this.chart.boxes[targets.panel], x, targets.y[index])) ?? [];
  }

  update() {
    const targets = this.#targets;
    this.button.hidden = !targets;
    this.layer.classList.toggle("adding", this.editing && Boolean(targets));
    if (!targets) return;
    if (this.store.settled && !this.store.busy) this.#keyed = null;
    const index = Math.min(this.#index, targets.x.length - 1);
    if (this.store.settled) this.#index = index;
    this.button.classList.toggle("picking", !this.editing);
    this.button.dataset.moves = this.editing ? targets.moves : "";
    const name = `${targets.label || words.point} ${index + 1}/${targets.x.length}`;
    setAttribute(this.button, "aria-label", `${name}. ${this.editing ? words.pointKeys : words.pickKeys}`);
    put(this.button, this.#places[index]);
  }

  /** Add a point, by default beside the current one. @param {Place} [place] */
  add(place) {
    const places = this.#places;
    const from = places[this.#index];
    if (!from) return;
    this.store.checkpoint();
    this.#send(
      "add",
      place ? nearest(places, place).index : this.#index,
      place ?? { x: from.x + 16, y: from.y - 16 },
    );
    this.#index = places.length;
  }

  remove() {
    this.store.checkpoint();
    this.#send("remove", this.#index, { x: 0, y: 0 });
  }

  /** @param {"add" | "move" | "remove"} kind @param {number} index @param {Place} place */
  #send(kind, index, place) {
    const targets = this.#targets;
    if (!targets) return;
    const gesture = {
      id: `point-${kind}-${index}`,
      ...toCoordinates(this.chart.boxes[targets.panel], place),
    };
    this.store.perform(gesture, kind === "move");
  }

  /** Go to the point at the pointer, if there is one. @param {MouseEvent} event */
  #rove(event) {
    const { index, distance } = nearest(this.#places, pointerAt(event, this.layer));
    if (distance <= REACH) this.#go(index);
    return distance <= REACH;
  }

  /** @param {number} index */
  #go(index) {
    const count = this.#places.length;
    this.#index = (index + count) % count;
    this.#keyed = null;
    this.update();
  }

  /** @param {PointerEvent} event */
  #grab(event) {
    this.#dragged = this.editing && this.#rove(event);
    if (!this.#dragged) return;
    const index = this.#index;
    this.store.checkpoint();
    this.chart.freeze(true);
    follow(event, this.layer, this.button, {
      from: this.#places[index],
      move: (place) => this.#send("move", index, place),
      end: () => this.chart.freeze(false),
    });
  }

  /** @param {MouseEvent} event */
  #tap(event) {
    const targets = this.#targets;
    const byKey = event.detail === 0;
    if (!targets) return;
    if (!this.editing) {
      const picked = (byKey || this.#rove(event)) && targets.values?.[this.#index];
      if (picked && targets.field) this.store.move(targets.field, picked);
    } else if (byKey) {
      this.#go(this.#index + (event.shiftKey ? -1 : 1));
    } else if (!this.#dragged) {
      const [at, box] = [pointerAt(event, this.layer), this.chart.boxes[targets.panel]];
      const inside =
        at.x >= box.left && at.x <= box.left + box.width && at.y >= box.top && at.y <= box.top + box.height;
      if (inside) this.add(at);
      this.button.focus({ preventScroll: true });
    }
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.key in ARROWS && !this.editing) {
      const [dx, dy] = ARROWS[event.key];
      this.#go(this.#index + dx + dy * 10);
    } else if (event.key in ARROWS) {
      if (!this.#keyed) this.store.checkpoint();
      this.#keyed = nudged(event, this.#keyed ?? this.#places[this.#index], this.button.dataset.moves ?? "");
      this.#send("move", this.#index, this.#keyed);
    } else if (this.editing && (event.key === "Delete" || event.key === "Backspace")) this.remove();
    else if (this.editing && (event.key === "+" || event.key === "Insert")) this.add();
    else return;
    event.preventDefault();
  }
}
