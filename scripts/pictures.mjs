// Draws the home-screen icons and the picture of an invitation's preview. Phones and messengers take no SVG.
// Run it with `node scripts/pictures.mjs` after changing it or web/icon.svg, and commit the files.

import { readFileSync, writeFileSync } from "node:fs";
import { initWasm, Resvg } from "@resvg/resvg-wasm";

const WEB = new URL("../src/leftrightcenter/web/", import.meta.url);
const FELT = "#146c4c";

/** A phone cuts its own shape out of the square, and may keep only the middle four fifths. */
function icon() {
  const inner = readFileSync(new URL("icon.svg", WEB), "utf8").replace(
    "<svg ",
    '<svg x="4" y="4" width="32" height="32" ',
  );
  return picture(40, 40, inner);
}

/** It has no words, so that it suits every language. The dice stay in the square that some messengers crop to. */
function preview() {
  const rim =
    '<rect x="1" y="1" width="118" height="61" rx="22" fill="none" stroke="#7a4a26" stroke-width="3"/>';
  const dice = [
    die(41, 25, -12, "#1c62b8", "M4 20 17 8v8h18v8H17v8z"),
    die(60, 22, 3, "#8a5f00", "M5 21h30v3a10 10 0 0 1-10 10H15A10 10 0 0 1 5 24zM20 19l-8-8h5V5h6v6h5z"),
    die(79, 25, 12, "#c2321f", "M36 20 23 8v8H5v8h18v8z"),
  ];
  const chips = [chip(52, 47), chip(68, 47), chip(60, 45), chip(17, 30), chip(21, 36), chip(102, 33)];
  return picture(120, 63, [rim, ...chips, ...dice].join(""));
}

/** @param {number} x @param {number} y @param {number} angle @param {string} colour @param {string} mark */
const die = (x, y, angle, colour, mark) =>
  `<g transform="translate(${x} ${y}) rotate(${angle}) scale(0.33) translate(-20 -20)">
    <rect x="-3" y="-1" width="48" height="48" rx="10" fill="#0005"/>
    <rect x="-4" y="-4" width="48" height="48" rx="10" fill="#fff"/><path d="${mark}" fill="${colour}"/></g>`;

/** @param {number} x @param {number} y */
const chip = (x, y) =>
  `<g transform="translate(${x} ${y})"><circle r="5" fill="#ffc933" stroke="#9a6b00" stroke-width="0.5"/>
    <circle r="3.6" fill="none" stroke="#fff" stroke-width="1" stroke-dasharray="1.41"/></g>`;

/** @param {number} width @param {number} height @param {string} content */
const picture = (width, height, content) =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}">
    <rect width="${width}" height="${height}" fill="${FELT}"/>${content}</svg>`;

/** @param {string} name @param {string} svg @param {number} width */
const save = (name, svg, width) =>
  writeFileSync(
    new URL(name, WEB),
    new Resvg(svg, { fitTo: { mode: "width", value: width } }).render().asPng(),
  );

await initWasm(readFileSync(new URL("../node_modules/@resvg/resvg-wasm/index_bg.wasm", import.meta.url)));
for (const size of [180, 192, 512]) save(`icon-${size}.png`, icon(), size);
save("preview.png", preview(), 1200);
