/** Keeps the state in the address bar and, where it does not fit there, in this history entry. */

import { lang, onPage, site, words } from "../site.js";
import { all, debounce } from "../ui/dom.js";
import { figures } from "../ui/figure.js";
import { only, query, same, without } from "./link.js";
import { carryEdits, stash, stashed } from "./own-table.js";

/** @import { Figure } from "../ui/figure.js" */
/** @import { Link } from "../types.js" */

/** The page's own parameters, which a state does not hold. */
export function options() {
  return only(Object.fromEntries(new URLSearchParams(location.search)), ["lang", "theme", "hide", "project"]);
}

/** @param {Link} state */
export function fitsAddress(state) {
  const length = Object.values(state).reduce((sum, text) => sum + text.length, 0);
  return length < site.longestLink && query(state).length < site.longestLink;
}

export function save() {
  const live = [...figures.values()];
  const kept = without(options(), ["project"]);
  /** @type {Link} */
  let link = {};
  if (!onPage("lesson")) {
    const { store, challenge, root } = live[0];
    link = { ...(fitsAddress(store.state) && store.state), ...(challenge && { challenge }) };
    if (root.matches(".projecting")) kept.project = "true";
  }
  const search = query({ ...link, ...kept });
  const entries = live.map(({ id, store, challenge }) => [id, { state: store.state, challenge }]);
  history.replaceState(
    { figures: Object.fromEntries(entries), search },
    "",
    location.pathname + search + location.hash,
  );
  for (const anchor of /** @type {HTMLAnchorElement[]} */ (all(document, "[data-language], .own-page"))) {
    anchor.search = query({ ...link, ...only(kept, ["theme"]), lang: anchor.hreflang || lang });
  }
  live.forEach(carryEdits);
}

// Safari allows a page a hundred changes of address in thirty seconds.
export const saveSoon = debounce(save, 150);

/** Start again on a newer release, in the same state. */
export function reload() {
  save();
  location.reload();
}

/** What to tell the reader about a request that is not tried again. @param {any} error @returns {string} */
export function explain({ kind, message }) {
  if (kind === "upgraded") reload();
  return kind === "offline" || kind === "busy" ? words.unreachable : message;
}

/** Open another figure in a state of any length. @param {Figure} from @param {string} id @param {Link} state */
export function open(from, id, state) {
  const fits = fitsAddress(state);
  if (!fits && (onPage("embed") || !stash("handed", { id, state }))) return from.say(words.notCarried);
  const { hide, ...kept } = without(options(), ["project"]);
  const parts = hide?.split(",").filter((name) => !(name in from.config.controls));
  const search = query({ ...(fits && state), ...kept, ...(parts?.length && { hide: parts.join() }) });
  if (onPage("embed"))
    location.replace(id + search); // the host's Back button stays the host's
  else location.assign(`${site.root}figures/${id}${search}`);
}

/**
 * Give a figure the state that its address could not hold: from before a reload, from another page, or the
 * reader's table. A link from elsewhere always shows just what it says.
 * @param {Figure} figure
 */
export function restore(figure) {
  const { store, id, config } = figure;
  const before = history.state?.search === location.search ? history.state.figures?.[id] : undefined;
  const handed = stashed("handed");
  const table = config.takesPoints ? stashed("table") : null;
  const followed =
    onPage("figure") && document.referrer.startsWith(`${location.origin}/`) && !figure.challenge;
  const state =
    before?.state ?? (handed?.id === id ? handed.state : followed && same(store.state, {}) && table);
  if (handed) stash("handed", null);
  figure.offer(table);
  if (state && !same(state, store.state)) store.replace(state);
  if (before) figure.showChallenge(before.challenge);
  const { points } = store.state;
  if (points && (!before || points === table?.points)) figure.carried = table?.points ?? "";
}
