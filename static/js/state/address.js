/** Keeps the state in the address bar and, where it does not fit there, in this history entry. */

import { lang, onPage, site, words } from "../site.js";
import { all, debounce } from "../ui/dom.js";
import { figures } from "../ui/figure.js";
import { only, query, same, without } from "./link.js";
import { following, own, stash, stashed } from "./own-table.js";

/** @import { Figure } from "../ui/figure.js" */
/** @import { Config, Link } from "../types.js" */

/** The page's own parameters, which a state does not hold. */
export function options() {
  return only(Object.fromEntries(new URLSearchParams(location.search)), ["lang", "theme", "hide", "project"]);
}

/** @param {Link} state */
export function fitsAddress(state) {
  const length = Object.values(state).reduce((sum, text) => sum + text.length, 0);
  return length < site.longestLink && query(state).length < site.longestLink;
}

/** The state in the fragment, which no server sees. @param {Config} config */
function inFragment(config) {
  return only(Object.fromEntries(new URLSearchParams(location.hash.slice(1))), Object.keys(config.controls));
}

/** A figure's part of the address. @param {Figure} figure @returns {Link} */
function linkOf({ store, config, challenges: { name, answered } }) {
  const state = fitsAddress(store.state) ? store.state : {};
  if (!name || answered) return state; // or the link would ask the question beside its answer
  // With no state at all, a link opens the challenge's start; so one default is spelt out.
  const blank = same(store.state, {}) && !same(config.challenges[name].start, {});
  return {
    ...(blank ? Object.fromEntries(Object.entries(config.defaults).slice(-1)) : state),
    challenge: name,
  };
}

export function save() {
  const live = [...figures.values()];
  if (live.length < all(document, ".figure").length) return; // one is still taking up its state
  const kept = without(options(), ["project"]);
  const link = onPage("lesson") ? {} : linkOf(live[0]);
  if (!onPage("lesson") && live[0].root.matches(".projecting")) kept.project = "true";
  const search = query({ ...link, ...kept });
  const entries = live.map(({ id, edited, store: { state }, challenges: { name, answered } }) => [
    id,
    { state, edited, challenge: { name, answered } },
  ]);
  history.replaceState(
    { figures: Object.fromEntries(entries), search, largeTable: own.large ? own.table : null },
    "",
    location.pathname + search + (same(inFragment(live[0].config), {}) ? location.hash : ""),
  );
  for (const anchor of /** @type {HTMLAnchorElement[]} */ (all(document, "[data-language], .own-page"))) {
    anchor.search = query({ ...link, ...only(kept, ["theme"]), lang: anchor.hreflang || lang });
  }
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
  const handed = !onPage("embed") && stash("handed", { id, state });
  if (!fits && !handed) return from.say(words.notCarried);
  const { hide, ...kept } = without(options(), ["project"]);
  const parts = hide?.split(",").filter((name) => !(name in from.config.controls));
  const search = query({ ...(fits && state), ...kept, ...(parts?.length && { hide: parts.join() }) });
  if (onPage("embed"))
    location.replace(id + search); // the host's Back button stays the host's
  else location.assign(`${site.root}figures/${id}${search}`);
}

/**
 * The state to open in, which the address may not have held: from before a reload, from another page, or the
 * reader's table. A link from elsewhere always shows just what it says.
 * @param {Config} config
 * @returns {{state: Link, edited?: Link, challenge?: {name: string, answered: boolean}}}
 */
export function toRestore(config) {
  const before = history.state?.search === location.search && history.state.figures?.[config.id];
  if (before) return before;
  const handed = stashed("handed");
  if (handed) stash("handed", null);
  if (handed?.id === config.id) return handed;
  const state = { ...config.state, ...inFragment(config) };
  const inside = onPage("figure") && document.referrer.startsWith(`${location.origin}/`);
  const blank = same(state, {}) && !new URLSearchParams(location.search).has("challenge");
  return { state: (config.takesPoints && inside && blank && following()) || state };
}
