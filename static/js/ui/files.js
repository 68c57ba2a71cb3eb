/** Giving the reader a file, and opening a saved figure again. */

import { json, send } from "../backend/http.js";
import { lang, site } from "../site.js";
import { open } from "../state/address.js";
import { carry } from "../state/own-table.js";

/** @import { Figure } from "./figure.js" */

/** @param {string} name @param {string} address */
export function give(name, address) {
  Object.assign(document.createElement("a"), { href: address, download: name }).click();
}

/** @param {Figure} figure @param {string} job The job that makes the file, which also ends its name. */
export async function download(figure, job) {
  const address = URL.createObjectURL(await (await figure.ask("download", { file: job })).blob());
  give(`${figure.id}-${job}`, address);
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

/** @param {Figure} figure @param {Blob} file */
export async function reopen(figure, file) {
  const saved = await json(send(`${site.live}open?lang=${lang}`, { method: "POST", body: file }));
  if (saved.figure !== figure.id) return open(figure, saved.figure, saved.state);
  figure.store.checkpoint();
  figure.store.replace(saved.state);
  carry(figure);
}
