/** The Download dialog. */
import { plotly } from "../plot/chart.js";
import { dialog } from "./dialog.js";
import { hit, one } from "./dom.js";
import { download, give, reopen } from "./files.js";
import { addTools } from "./tools.js";

/** @import { Figure } from "./figure.js" */

const { element, attempt } = dialog("download");
/** @type {HTMLInputElement} */
const chooser = one(element, "input");
/** @type {Figure} */
let figure;

/** @param {Figure} chosen */
function show(chosen) {
  figure = chosen;
  one(element, '[data-file="program.py"]').hidden = !figure.config.hasProgram;
  element.showModal();
}

/** @param {string} format */
async function picture(format) {
  const { width, height } = figure.chart.look;
  const scale = format === "png" ? Math.max(2, 1800 / width) : 1;
  give(
    `${figure.id}.${format}`,
    await (await plotly()).toImage(figure.chart.element, { format, width, height, scale }),
  );
}

element.addEventListener("click", (event) => {
  const file = hit(event, "[data-file]")?.dataset.file;
  if (file) attempt(() => (file.includes(".") ? download(figure, file) : picture(file)));
});

chooser.addEventListener("change", () =>
  attempt(async () => {
    const file = chooser.files?.[0];
    if (file) await reopen(figure, file);
    chooser.value = "";
    element.close();
  }),
);

addTools({ download: show });
