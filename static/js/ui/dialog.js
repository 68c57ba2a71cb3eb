/** What the Share, Download and Your data dialogs have in common. */
import { explain } from "../state/address.js";
import { hit, one } from "./dom.js";

/** @param {string} name */
export function dialog(name) {
  /** @type {HTMLDialogElement} */
  const element = one(document, `#${name}-dialog`);
  const problem = one(element, ".problem");
  element.addEventListener("click", (event) => hit(event, "[data-close]") && element.close());
  element.addEventListener("submit", (event) => event.preventDefault());

  /** Do something, and show why if it fails. @param {() => unknown} action */
  async function attempt(action) {
    problem.textContent = "";
    try {
      await action();
    } catch (error) {
      problem.textContent = explain(error);
      element.scrollTop = 0;
    }
  }
  return { element, attempt };
}
