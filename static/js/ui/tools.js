/** What a figure's buttons do. A larger tool adds its own from its module. */

import { words } from "../site.js";
import { explain, fitsAddress, open, saveSoon } from "../state/address.js";
import { DATA_FIELDS, merge, only } from "../state/link.js";
import { carry } from "../state/own-table.js";
import { hit, one } from "./dom.js";

/** @import { Figure } from "./figure.js" */
/** @import { Link } from "../types.js" */

/** @param {Figure} figure @param {Link} state */
function start({ store }, state) {
  store.checkpoint();
  store.replace(state);
}

/** @type {Record<string, (figure: Figure, button: HTMLElement) => unknown>} */
const TOOLS = {
  reset: (figure) => {
    figure.showChallenge(figure.challenge);
    start(figure, figure.config.challenges[figure.challenge]?.start ?? only(figure.store.state, DATA_FIELDS));
  },
  own: (figure) => {
    figure.showChallenge("");
    start(figure, figure.own ?? {});
    carry(figure);
  },
  example: (figure) => {
    start(figure, {});
    carry(figure);
  },
  edit: (figure) => {
    figure.edit(!figure.points.editing);
    if (figure.points.editing) one(figure.root, ".main").scrollIntoView({ block: "nearest" });
  },
  addPoint: (figure) => figure.points.add(),
  removePoint: (figure) => figure.points.remove(),
  undo: (figure) => figure.store.undo(),
  redo: (figure) => figure.store.redo(),
  unfold: (figure, button) => {
    button.ariaExpanded = String(!one(figure.root, ".work").toggleAttribute("hidden"));
  },
};

/** @param {typeof TOOLS} tools */
export function addTools(tools) {
  Object.assign(TOOLS, tools);
}

/** @param {Figure} figure @param {HTMLElement} button */
async function press(figure, button) {
  const { patch, gesture, opens, do: tool } = button.dataset;
  if (tool) return TOOLS[tool](figure, button);
  if (opens)
    return open(figure, opens, merge(only(figure.store.state, DATA_FIELDS), JSON.parse(patch ?? "{}")));
  figure.store.checkpoint();
  if (patch) figure.store.set(JSON.parse(patch));
  if (gesture) figure.store.perform({ id: gesture, x: 0, y: 0 });
}

/** @type {Figure | undefined} The figure that Ctrl+Z is meant for. */
let lastUsed;

document.addEventListener("keydown", (event) => {
  const typing = hit(event, 'input:is([type="number"], [type="text"]), dialog');
  if (!lastUsed || typing || !(event.ctrlKey || event.metaKey) || !["KeyZ", "KeyY"].includes(event.code))
    return;
  event.preventDefault();
  if (event.shiftKey || event.code === "KeyY") lastUsed.store.redo();
  else lastUsed.store.undo();
});

/** @param {Figure} figure */
export function equip(figure) {
  figure.store.addEventListener("state", () => {
    lastUsed = figure;
  });
  figure.root.addEventListener("click", (event) => {
    if (hit(event, ".own-page") && !fitsAddress(figure.store.state)) {
      event.preventDefault();
      figure.say(words.tooLong);
    }
    const button = hit(event, "[data-do], [data-patch], [data-gesture]");
    if (!button || button.ariaDisabled === "true") return;
    figure.pause();
    press(figure, button).then(
      () => saveSoon(),
      (error) => figure.say(explain(error)),
    );
  });
}
