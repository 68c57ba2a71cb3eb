/** The Your data dialog. Python reads the table and writes the preview; this sends the file and the choices. */

import { Failure } from "../backend/failure.js";
import { backend } from "../backend/index.js";
import { dialog } from "./dialog.js";
import { all, debounce, hit, morph, one } from "./dom.js";
import { figures } from "./figure.js";
import { reopen } from "./files.js";
import { addTools } from "./tools.js";

/** @import { Figure } from "./figure.js" */
/** @import { Link } from "../types.js" */

const { element, attempt } = dialog("table");
/** @type {HTMLFormElement} */
const preview = one(element, "[data-preview]");
/** @type {HTMLInputElement} */
const chooser = one(element, '[type="file"]');
/** @type {HTMLTextAreaElement} */
const pasted = one(element, "textarea");
const use = one(element, "[data-use]");

/** @type {Figure} */
let figure;
/** @type {Blob} */
let source;
/** @type {Record<string, string>} The parameters of /api/tables. */
let choices = {};
/** @type {Link} */
let table = {};
let asked = 0;

/** @param {Figure} chosen @param {File} [dropped] */
function show(chosen, dropped) {
  figure = chosen;
  element.showModal();
  take(dropped);
}

/** Offer the ways out that a refusal names. @param {Record<string, any>} details */
function offerRemedies({ parameter, column }) {
  for (const button of all(element, "[data-decimal]")) button.hidden = parameter !== "decimal";
  const asText = one(element, "[data-as-text]");
  asText.hidden = column === undefined;
  asText.dataset.asText = column;
}

async function read() {
  const turn = ++asked;
  use.hidden = true;
  offerRemedies({});
  try {
    const reply = await backend.read("table", source, choices);
    if (turn !== asked) return;
    morph(preview, reply.preview);
    preview.reset();
    table = reply.state;
    use.hidden = false;
  } catch (error) {
    if (turn !== asked) return;
    if (error instanceof Failure) offerRemedies(error.details);
    throw error;
  }
}

/** @param {Blob | undefined} given */
function take(given) {
  if (!given) return;
  preview.replaceChildren();
  source = given;
  choices = {};
  attempt(async () => {
    if (!(given instanceof File && given.name.endsWith(".json"))) return read();
    await reopen(figure, given);
    element.close();
  });
}

chooser.addEventListener("click", () => {
  chooser.value = ""; // so that the same file, once mended, can be chosen again
});
chooser.addEventListener("change", () => take(chooser.files?.[0]));
pasted.addEventListener(
  "input",
  debounce(() => pasted.value.trim() && take(new Blob([pasted.value])), 300),
);
element.addEventListener("dragover", (event) => event.preventDefault());
element.addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  take(event.dataTransfer.files[0]);
});

preview.addEventListener("change", (event) => {
  const { name } = /** @type {HTMLInputElement} */ (event.target);
  choices = { ...(name !== "sheet" && choices), [name]: new FormData(preview).getAll(name).join() };
  attempt(read);
});

element.addEventListener("click", (event) => {
  const { decimal, asText } = hit(event, ".remedies button")?.dataset ?? {};
  if (decimal) choices.decimal = decimal;
  if (asText) choices.text = [choices.text, asText].filter(Boolean).join();
  if (decimal || asText) attempt(read);
});

use.addEventListener("click", () =>
  attempt(async () => {
    await figure.ask("frame", {}, table); // if the figure refuses it, the reader can still choose differently
    figure.adopt(table);
    element.close();
  }),
);

/** The figure under a dragged file, if it takes a table. @param {DragEvent} event */
function target(event) {
  const root = hit(event, '.figure:has([data-do="table"])');
  if (root) event.preventDefault();
  return figures.get(root?.id ?? "");
}

document.addEventListener("dragover", target);
document.addEventListener("drop", (event) => {
  const [chosen, file] = [target(event), event.dataTransfer?.files[0]];
  if (chosen && file) show(chosen, file);
});

addTools({ table: (chosen) => show(chosen) });
