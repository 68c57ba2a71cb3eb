/** For a page that embeds figures: keeps each frame as tall as the figure in it. Served as /embed.js. */
(() => {
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  const embeds = new URL("embed/", script.src).href;
  const frames = () =>
    [...document.querySelectorAll("iframe")].filter((frame) => frame.src.startsWith(embeds));
  window.addEventListener("message", ({ source, data }) => {
    const frame = frames().find((candidate) => candidate.contentWindow === source);
    if (frame && data?.subject === "lti.frameResize" && data.height > 0)
      frame.height = String(Number(data.height));
  });
  for (const frame of frames()) frame.contentWindow?.postMessage({ message: "ready" }, "*");
})();
