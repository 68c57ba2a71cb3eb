/** The entry point of every page that has figures. */
import { options, save, saveSoon } from "./address.js";
import { all } from "./dom.js";
import { figures } from "./figure.js";
import { greetHost } from "./host.js";
import { mount } from "./mount.js";
import { onPage } from "./site.js";

const mounted = all(document, ".figure").map(mount);

function restyle() {
  for (const figure of figures.values()) figure.restyle();
}

function pause() {
  for (const figure of figures.values()) figure.pause();
}

window.addEventListener("restyle", restyle);
window.addEventListener("leaving", () => save());
window.addEventListener("beforeunload", () => save());
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", restyle);
matchMedia("print").addEventListener("change", restyle);

if (onPage("embed")) greetHost(pause);
else import("./masthead.js");

if (onPage("lesson")) {
  import("./lesson.js");
} else {
  mounted[0].start();
  if (options().project === "true") (await import("./projector.js")).toggle(mounted[0]);
  saveSoon();
}
