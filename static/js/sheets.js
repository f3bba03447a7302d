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

export function closeSheet() {
  frame.close();
  sheet.replaceChildren();
}

document.addEventListener("htmx:afterSwap", (event) => {
  if (event.detail.target === sheet) filled();
});

document.addEventListener("click", (event) => {
  const opener = event.target.closest("[data-sheet]");
  const isBounce = event.detail > 1 && performance.now() - filledAt < BOUNCE_MS;
  if (isBounce) return;
  if (opener) htmx.ajax("GET", opener.dataset.sheet, { source: sheet, target: sheet }).catch(() => {});
  else if (event.target.closest("[data-close]") || event.target === frame) closeSheet();
});

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, () => toast(phrases.unreachable, "refused"));
}
document.addEventListener("htmx:responseError", () => toast(phrases.failed, "refused"));
