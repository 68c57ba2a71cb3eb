/** Opening a challenge and showing Python's verdict on it. */

import { json } from "../backend/http.js";
import { one } from "./dom.js";
import { addTools } from "./tools.js";

/** @import { Figure } from "./figure.js" */

/** @param {Figure} figure */
const cardOf = (figure) => one(figure.root, `[data-challenge="${figure.challenge}"]`);

/** @param {Figure} figure */
function openNext(figure) {
  const names = Object.keys(figure.config.challenges);
  figure.showChallenge(names[(names.indexOf(figure.challenge) + 1) % names.length]);
  figure.store.checkpoint();
  figure.store.replace(figure.config.challenges[figure.challenge].start);
  cardOf(figure).focus();
}

/** @param {Figure} figure */
function leave(figure) {
  figure.showChallenge("");
  one(figure.root, '.tools [data-do="challenge"]').focus({ preventScroll: true });
}

/** @param {Figure} figure @param {HTMLElement} button */
function hint(figure, button) {
  one(cardOf(figure), ".verdict").textContent = button.dataset.hint ?? "";
}

/** @param {Figure} figure @param {HTMLElement} button */
async function check(figure, button) {
  const { choice = "" } = button.dataset;
  const card = cardOf(figure);
  const verdict = await json(figure.ask("verdict", { challenge: figure.challenge, choice }));
  card.classList.toggle("solved", verdict.solved);
  one(card, ".verdict").textContent = verdict.message;
  if (verdict.reveal) figure.store.replace(verdict.reveal);
}

addTools({ challenge: openNext, leaveChallenge: leave, hint, check });
