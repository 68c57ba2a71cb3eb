/** The entry point of a lesson: figures start as they near the screen, and phrases in the text set them. */
import "./page.js";
import { without } from "./state/link.js";
import { all, hit, one } from "./ui/dom.js";
import { figures } from "./ui/figure.js";

const near = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      const figure = figures.get(target.id);
      if (isIntersecting) figure?.start();
      else figure?.pause();
    }
  },
  { rootMargin: "300px" },
);
for (const figure of figures.values()) near.observe(figure.root);

window.addEventListener("beforeprint", () => {
  for (const figure of figures.values()) figure.start();
});

/** On a narrow screen the figure is above its passage, so a button leads back to the phrase. */
const back = one(document, ".return");
const behavior = matchMedia("(prefers-reduced-motion: reduce)").matches ? "instant" : "smooth";

document.addEventListener("click", (event) => {
  const phrase = hit(event, "a[data-sets]");
  const figure = figures.get(phrase?.dataset.sets ?? "");
  if (!(phrase instanceof HTMLAnchorElement) || !figure || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  figure.pause();
  figure.challenges.show("");
  figure.store.replace(without(Object.fromEntries(new URLSearchParams(phrase.search)), ["lang", "theme"]));
  for (const other of all(document, ".phrase[aria-current]")) other.ariaCurrent = null;
  phrase.ariaCurrent = "true";
  const plot = one(figure.root, ".main");
  const { top, bottom } = plot.getBoundingClientRect();
  if (top > -40 && bottom < innerHeight + 40) return;
  plot.scrollIntoView({
    behavior,
    block: getComputedStyle(figure.root.parentElement ?? plot).position === "sticky" ? "center" : "start",
  });
  back.hidden = false;
  back.onclick = () => {
    back.hidden = true;
    phrase.scrollIntoView({ behavior, block: "center" });
    phrase.focus({ preventScroll: true });
  };
});
