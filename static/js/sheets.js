// The sheet: one dialog, filled by the server, for anything that takes more than a tap.

import { phrases, toast } from "./toast.js";

const BOUNCE_MS = 250;
const frame = document.getElementById("sheet-frame");
const sheet = document.getElementById("sheet");
let filledAt = 0;

function filled() {
  filledAt = performance.now();
  if (!frame.open) frame.showModal();
  document.dispatchEvent(new CustomEvent("sheet:filled"));
}

export function fillSheet(html) {
  sheet.innerHTML = html;
  htmx.process(sheet);
  filled();
}

export function openSheet(url) {
  htmx.ajax("GET", url, { source: sheet, target: sheet }).catch(() => {});
}

export function closeSheet() {
  frame.close();
  sheet.replaceChildren();
}

// A sheet that is asked for again with another choice keeps its place.
const place = () => [sheet.querySelector("h2")?.textContent, sheet.querySelector(".sheet-body")?.scrollTop];
let before = [];

document.addEventListener("htmx:beforeSwap", () => (before = place()));
document.addEventListener("htmx:afterSwap", (event) => {
  if (event.detail.target !== sheet) return;
  filled();
  if (place()[0] === before[0] && sheet.querySelector("[aria-pressed]")) sheet.querySelector(".sheet-body").scrollTop = before[1];
});

document.addEventListener("click", (event) => {
  const opener = event.target.closest("[data-sheet]");
  const isBounce = event.detail > 1 && performance.now() - filledAt < BOUNCE_MS;
  if (isBounce) return;
  if (opener) openSheet(opener.dataset.sheet);
  else if (event.target.closest("[data-close]") || event.target === frame) closeSheet();
});

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, () => toast(phrases.unreachable, "refused"));
}
document.addEventListener("htmx:responseError", () => toast(phrases.failed, "refused"));
