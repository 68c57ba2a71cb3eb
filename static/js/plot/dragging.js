/** Dragging a button about a plot, by pointer or by arrow keys. */

/** @typedef {{x: number, y: number}} Place In pixels from the plot's corner. */
/**
 * @typedef {object} Drag
 * @property {Place} from
 * @property {(place: Place) => void} move
 * @property {() => void} end
 */

/** @type {Record<string, [number, number]>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Where a pointer is, even if a slide deck has scaled the page. @param {MouseEvent} event @param {HTMLElement} layer */
export function pointerAt(event, layer) {
  const box = layer.getBoundingClientRect();
  const scale = layer.offsetWidth / box.width;
  return { x: (event.clientX - box.left) * scale, y: (event.clientY - box.top) * scale };
}

/** @param {Place[]} places @param {Place} to */
export function nearest(places, to) {
  const distances = places.map(({ x, y }) => Math.hypot(x - to.x, y - to.y));
  const distance = Math.min(...distances);
  return { index: distances.indexOf(distance), distance };
}

/** @param {HTMLElement} button @param {Place} place */
export function put(button, { x, y }) {
  button.style.translate = `${x}px ${y}px`;
}

/** @param {Place} from @param {number} dx @param {number} dy @param {string} moves */
export function shifted(from, dx, dy, moves) {
  return { x: from.x + (moves.includes("x") ? dx : 0), y: from.y + (moves.includes("y") ? dy : 0) };
}

/**
 * Follow the pointer that went down in `down` until it lifts.
 * @param {PointerEvent} down
 * @param {HTMLElement} layer
 * @param {HTMLElement} button
 * @param {Drag} drag
 */
export function follow(down, layer, button, drag) {
  const start = pointerAt(down, layer);
  const done = new AbortController();
  const options = { signal: done.signal };
  let moved = false;
  down.preventDefault();
  button.focus({ preventScroll: true });
  button.setPointerCapture(down.pointerId);
  button.addEventListener(
    "pointermove",
    (event) => {
      const at = pointerAt(event, layer);
      moved ||= Math.hypot(at.x - start.x, at.y - start.y) > 2;
      if (moved) drag.move(shifted(drag.from, at.x - start.x, at.y - start.y, button.dataset.moves ?? ""));
    },
    options,
  );
  const end = () => {
    done.abort();
    drag.end();
  };
  for (const type of ["pointerup", "pointercancel", "lostpointercapture"])
    button.addEventListener(type, end, options);
}

/**
 * Where an arrow key takes a button: 8 pixels on, or 1 with Shift. On one axis, all four arrows work.
 * @param {KeyboardEvent} event
 * @param {Place} from
 * @param {string} moves
 */
export function nudged(event, from, moves) {
  const [dx, dy] = ARROWS[event.key].map((way) => way * (event.shiftKey ? 1 : 8));
  return moves === "xy" ? shifted(from, dx, dy, moves) : shifted(from, dx - dy, dy - dx, moves);
}
