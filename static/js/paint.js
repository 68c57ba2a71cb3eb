/** Dresses Python's plot for this page: its theme, its size of type, and the room that it has. */
import { linesOf, suffix } from "./geometry.js";
import { site } from "./site.js";

/** @import { Box } from "./geometry.js" */
/** @import { Plot, Trace } from "./types.js" */
/**
 * @typedef {object} Look
 * @property {number} width
 * @property {number} height
 * @property {number} em
 * @property {number} weight How much thicker lines are than the type alone would make them.
 * @property {string} font
 * @property {number} lighten
 * @property {Record<string, string>} neutrals By name.
 */

const USUAL_EM = 13;
const NEUTRAL_NAMES = new Map(
  Object.entries(site.neutrals).map(([name, color]) => [color.slice(4, -1), name]),
);

/** @param {HTMLElement} element @returns {Look} */
export function lookOf(element) {
  const style = getComputedStyle(element);
  const names = Object.keys(site.neutrals);
  return {
    width: element.clientWidth,
    height: element.clientHeight,
    em: Number.parseFloat(style.fontSize),
    weight: element.closest(".projecting") ? 1.3 : 1,
    font: style.fontFamily,
    lighten: Number.parseFloat(style.getPropertyValue("--lighten")) / 100,
    neutrals: Object.fromEntries(names.map((name) => [name, style.getPropertyValue(`--${name}`).trim()])),
  };
}

/** One of Python's light colours, in this page's theme. @param {string} color @param {Look} look */
export function tone(color, { lighten, neutrals }) {
  const [red, green, blue, opacity = "1"] = color.slice(color.indexOf("(") + 1, -1).split(",");
  const name = NEUTRAL_NAMES.get(`${red},${green},${blue}`);
  const lightened = [red, green, blue].map((part) =>
    Math.round(Number(part) * (1 - lighten) + 255 * lighten),
  );
  return `rgba(${name ? neutrals[name].slice(4, -1) : lightened},${opacity})`;
}

/** A fresh copy, since Plotly keeps and changes what it is given. @param {Trace} trace @param {Look} look @returns {Trace} */
export function dressed(trace, look) {
  const scale = look.em / USUAL_EM;
  /** @param {string} key @param {any} value @returns {any} */
  const dress = (key, value) => {
    if (key === "x" || key === "y" || key === "text") return [...value];
    if (Array.isArray(value)) return value.map((item) => dress(key, item));
    if (typeof value === "object") return dressed(value, look);
    if (key === "color" || key === "fillcolor") return tone(value, look);
    if (key === "size") return value * scale;
    return key === "width" ? value * scale * look.weight : value;
  };
  return Object.fromEntries(Object.entries(trace).map(([key, value]) => [key, dress(key, value)]));
}

/** @param {Plot} plot @param {Box[]} boxes @param {Look} look @returns {Record<string, any>} */
export function layoutFor(plot, boxes, { width, height, em, font, neutrals }) {
  /** @param {Record<string, any>} given @param {string} anchor @param {number[]} range @param {number} pixels */
  const axis = (given, anchor, range, pixels) => ({
    gridcolor: neutrals.grid,
    zeroline: false,
    fixedrange: true,
    exponentformat: "power",
    minexponent: 4,
    nticks: Math.max(3, Math.min(9, Math.round(pixels / (em * 4.4)) + 1)),
    tickfont: { size: em * 0.92, color: neutrals.muted },
    ...structuredClone(given),
    title: { text: given.title?.text ?? "", standoff: em * 0.3, font: { size: em, color: neutrals.muted } },
    anchor,
    range: [...range],
  });
  const rightToLeft = document.dir === "rtl";
  /** @type {Record<string, any>} */
  const layout = {
    width,
    height,
    margin: { l: 0, r: 0, t: 0, b: 0, autoexpand: false },
    font: { family: font, size: em, color: neutrals.ink },
    paper_bgcolor: neutrals.paper,
    plot_bgcolor: "rgba(0,0,0,0)",
    showlegend: false,
    hovermode: false,
    images: structuredClone(plot.layout.images),
    annotations: boxes.map(({ cell, left, width: wide }, index) => {
      const text = plot.panels[index].title;
      const room = (cell.right - cell.left) / (linesOf(text)[0].length * 0.56);
      const fits = room * (wide / (cell.right - cell.left)) >= em;
      return {
        text,
        font: { size: Math.min(em, Math.max(room, em * 0.8)), weight: 600 },
        showarrow: false,
        xref: "paper",
        yref: "paper",
        x: (rightToLeft ? left + wide : fits ? left : cell.left) / width,
        y: 1 - cell.top / height,
        xanchor: rightToLeft ? "right" : "left",
        yanchor: "top",
      };
    }),
  };
  boxes.forEach((box, index) => {
    const [x, y] = [`xaxis${suffix(index)}`, `yaxis${suffix(index)}`];
    layout[x] = axis(plot.layout[x], `y${suffix(index)}`, box.x, box.width);
    layout[x].domain = [box.left / width, (box.left + box.width) / width];
    layout[x].tickangle = box.tickAngle;
    layout[y] = axis(plot.layout[y], `x${suffix(index)}`, box.y, box.height * 1.3);
    layout[y].domain = [1 - (box.top + box.height) / height, 1 - box.top / height];
  });
  return layout;
}
