/** Keeps the state in the address bar and, where it does not fit there, in this history entry. */
import { all, debounce } from "./dom.js";
import { figures } from "./figure.js";
import { DATA_FIELDS, only, query, same } from "./link.js";
import { lang, onPage, site, words } from "./site.js";

/** @import { Figure } from "./figure.js" */
/** @import { Link } from "./types.js" */

/** The page's own parameters, which a state does not hold. */
export function options() {
  return only(Object.fromEntries(new URLSearchParams(location.search)), ["lang", "theme", "hide", "project"]);
}

/** @param {Figure} figure @returns {Link} The state, or nothing if it is too long for an address. */
function linkOf({ store: { state }, challenge }) {
  const short =
    Object.values(state).join().length < site.longestLink && query(state).length < site.longestLink;
  return { ...(short ? state : {}), ...(challenge ? { challenge } : {}) };
}

/** @param {Link} [changed] Options to change. */
export function save(changed = {}) {
  const states = Object.fromEntries([...figures].map(([id, figure]) => [id, figure.store.state]));
  const [figure] = figures.values();
  const link = onPage("lesson") ? {} : linkOf(figure);
  const kept = { ...options(), ...changed };
  if (!onPage("lesson") && !figure.root.matches(".projecting")) delete kept.project;
  else if (!onPage("lesson")) kept.project = "true";
  const search = query({ ...link, ...kept });
  history.replaceState({ states, search }, "", location.pathname + search + location.hash);
  for (const anchor of /** @type {HTMLAnchorElement[]} */ (all(document, "[data-language], .own-page"))) {
    anchor.search = query({ ...link, ...only(kept, ["theme"]), lang: anchor.hreflang || lang });
  }
}

// Safari allows a page a hundred changes of address in thirty seconds.
export const saveSoon = debounce(save, 150);

/** Storage for this tab alone. A sandboxed frame has none. @param {string} key @param {unknown} value */
function stash(key, value) {
  try {
    sessionStorage.removeItem(key);
    if (value) sessionStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} key */
function stashed(key) {
  return onPage("embed") ? null : JSON.parse(globalThis.sessionStorage?.getItem(key) ?? "null");
}

/** Open a figure's page in a state of any length. @param {string} id @param {Link} state */
export function open(id, state) {
  const fits = query(state).length < site.longestLink;
  if (!fits && !stash("handed", { id, state })) return figures.values().next().value?.say(words.notCarried);
  const kept = only(options(), ["lang", "theme"]);
  location.assign(
    `${site.root}${onPage("embed") ? "embed" : "figures"}/${id}${query({ ...(fits && state), ...kept })}`,
  );
}

/** Make this figure's table, or its lack of one, follow the reader to other figures. @param {Figure} figure */
export function carry(figure) {
  const table = only(figure.store.state, DATA_FIELDS);
  if (!onPage("embed") && !stash("table", table.points && table)) figure.say(words.notCarried);
}

/**
 * Give a figure the state that its address could not hold: from before a reload, from another page, or the
 * reader's table. A link from elsewhere always shows just what it says.
 * @param {Figure} figure
 */
export function restore(figure) {
  const { store, id, config } = figure;
  const before = history.state?.search === location.search && history.state.states[id];
  const handed = stashed("handed");
  const followed =
    onPage("figure") && document.referrer.startsWith(`${location.origin}/`) && !figure.challenge;
  const table = followed && config.takesPoints && same(store.state, {}) && stashed("table");
  if (handed) stash("handed", null);
  const state = before || (handed?.id === id && handed.state) || table;
  if (state && !same(state, store.state)) store.replace(state);
}
