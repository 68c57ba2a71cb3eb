/** Brings a figure's HTML to life. */
import { reload, restore, saveSoon } from "../state/address.js";
import { Figure } from "./figure.js";
import { equip } from "./tools.js";

/** @param {HTMLElement} root */
export function mount(root) {
  const figure = new Figure(root);
  const { store } = figure;
  equip(figure);
  store.addEventListener("state", saveSoon);
  store.addEventListener("status", () => store.problem?.kind === "upgraded" && reload());
  restore(figure);
  return figure;
}
