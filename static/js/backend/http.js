/** Requests to the server, and the ways in which they fail. */

import { lang, site, words } from "../site.js";
import { DATA_FIELDS, query } from "../state/link.js";

/** @import { Link } from "../types.js" */

export class Failure extends Error {
  /**
   * @param {"refused" | "busy" | "offline" | "upgraded"} kind
   * @param {string} message
   * @param {Record<string, any>} details
   */
  constructor(kind, message, details = {}) {
    super(message);
    this.kind = kind;
    this.details = details;
  }
}

/** @param {string} address @param {RequestInit} [options] @returns {Promise<Response>} */
export async function send(address, options) {
  const reply = await fetch(address, { signal: AbortSignal.timeout(60_000), ...options }).catch(() => null);
  if (!reply || reply.status === 502 || reply.status === 504) throw new Failure("offline", words.offline);
  if (reply.ok) return reply;
  if (reply.status === 503) throw new Failure("busy", words.busy, { wait: reply.headers.get("Retry-After") });
  const details = await reply.json().catch(() => ({}));
  throw new Failure(reply.status === 409 ? "upgraded" : "refused", details.detail ?? words.failed, details);
}

/**
 * Ask for one job on a figure. A reader's data goes in the body, where no log or cache keeps it.
 * @param {string} figure
 * @param {string} job
 * @param {Link} state
 * @param {Record<string, string | number>} [given] The job's own arguments.
 * @param {RequestInit} [options]
 */
export function ask(figure, job, state, given = {}, options = {}) {
  const extra = {
    lang,
    ...Object.fromEntries(Object.entries(given).map(([name, value]) => [`_${name}`, `${value}`])),
  };
  const address = `${site.live}${figure}/${job}`;
  if (DATA_FIELDS.some((name) => name in state)) {
    return send(address + query(extra), { method: "POST", body: JSON.stringify(state), ...options });
  }
  const sorted = Object.fromEntries(Object.entries(state).sort());
  return send(address + query({ ...sorted, ...extra }), options);
}

/** @param {Promise<Response>} reply @returns {Promise<any>} */
export async function json(reply) {
  return (await reply).json().catch(() => {
    throw new Failure("offline", words.offline);
  });
}
