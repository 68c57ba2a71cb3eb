/** Brings a figure's HTML to life. */
import { restore, save, saveSoon } from "./address.js";
import { Figure } from "./figure.js";
import { equip } from "./tools.js";

/** @param {HTMLElement} root */
export function mount(root) {
  const figure = new Figure(root);
  const { store } = figure;
  equip(figure);
  store.addEventListener("state", saveSoon);
  store.addEventListener("status", () => {
    if (store.problem?.kind !== "upgraded") return;
    save();
    location.reload();
  });
  restore(figure);
  return figure;
}
