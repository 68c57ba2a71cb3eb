/** A reader's table, which follows them from figure to figure in this tab, and states too long for an address. */

import { onPage, words } from "../site.js";
import { DATA_FIELDS, only } from "./link.js";

/** @import { Figure } from "../ui/figure.js" */

/** Storage is closed to a sandboxed page, and has a limit. @param {string} key @param {unknown} value */
export function stash(key, value) {
  try {
    sessionStorage.removeItem(key);
    if (value) sessionStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** An embed shows only what its host asked for. @param {string} key */
export function stashed(key) {
  try {
    return onPage("embed") ? null : JSON.parse(sessionStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** Make this figure's table, or its lack of one, the one that follows the reader. @param {Figure} figure */
export function carry(figure) {
  const table = only(figure.store.state, DATA_FIELDS);
  figure.carried = table.points;
  if (!onPage("embed") && !stash("table", table.points && table)) figure.say(words.notCarried);
}

/** Edits to the reader's table follow them too; edits to an example do not. @param {Figure} figure */
export function carryEdits(figure) {
  const { points } = figure.store.state;
  if (!points) figure.carried = undefined;
  else if (figure.carried !== undefined && figure.carried !== points) carry(figure);
}
