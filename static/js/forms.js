// Small helps for forms.

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

for (const input of document.querySelectorAll("[data-time-zone]")) {
  input.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
}

document.addEventListener("input", ({ target }) => {
  if (target.dataset.filter) {
    for (const item of document.querySelector(target.dataset.filter).children) {
      item.hidden = !folded(item.textContent).includes(folded(target.value.trim()));
    }
  }
  // A new rule set refills every field. Any other change only rewrites the sentence, and keeps the cursor.
  const url = target.closest("[data-try-out]")?.dataset.tryOut;
  if (url) {
    const part = target.name === "preset" ? "#rules" : "#meaning";
    htmx.ajax("POST", url, { source: target, target: part, select: part, swap: "outerHTML" }).catch(() => {});
  }
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) print();
  const stage = target.closest("[data-switch-view]")?.parentElement.dataset;
  if (stage) stage.view = stage.view === "circle" ? "floor" : "circle";
  const shift = target.closest("[data-shift]");
  for (const select of shift?.form.querySelectorAll("[data-shifts]") ?? []) {
    // A departed player is listed only for the marker that they still hold.
    do select.selectedIndex = (select.selectedIndex + Number(shift.dataset.shift) + select.length) % select.length;
    while (select.selectedOptions[0].matches(".departed"));
  }
});
