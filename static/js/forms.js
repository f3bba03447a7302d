// Small helps for forms.

// As if by its button. Safari has `requestSubmit` only from version 16.
export function submit(form) {
  const button = form.appendChild(Object.assign(document.createElement("button"), { hidden: true }));
  button.click();
  button.remove();
}

document.addEventListener("submit", ({ target }) => {
  for (const input of target.querySelectorAll("[data-time-zone]")) input.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const question = document.getElementById(target.dataset.queryFrom);
  if (question) target.action = `${new URL(target.action).pathname}?${new URLSearchParams(new FormData(question))}`;
}, true);

document.addEventListener("input", ({ target }) => {
  // A new rule set refills every field. Any other change only rewrites the sentence, and keeps the cursor.
  const url = target.closest("[data-try-out]")?.dataset.tryOut;
  if (url) {
    const part = target.name === "preset" ? "#rules" : "#meaning";
    htmx.ajax("POST", url, { source: target, target: part, select: part, swap: "outerHTML" }).catch(() => {});
  }
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) print();
  const tick = target.closest("[data-tick]");
  for (const box of tick ? document.querySelectorAll(tick.dataset.tick) : []) box.checked = true;
  const stage = target.closest("[data-switch-view]")?.parentElement.dataset;
  if (stage) stage.view = stage.view === "circle" ? "floor" : "circle";
  const shift = target.closest("[data-shift]");
  for (const select of shift?.form.querySelectorAll("[data-shifts]") ?? []) {
    // A departed player is listed only for the marker that they still hold.
    do select.selectedIndex = (select.selectedIndex + Number(shift.dataset.shift) + select.length) % select.length;
    while (select.selectedOptions[0].matches(".departed"));
  }
});

// Says so beside a file input whose file the server would refuse, and lets go of the file.
function isTooLarge(input) {
  input.parentElement.querySelector(".too-large")?.remove();
  if (!(input.files?.[0]?.size > Number(input.dataset.largest))) return false;
  const error = document.createElement("p");
  error.className = "error too-large breaks";
  error.setAttribute("role", "alert");
  error.textContent = `${input.files[0].name}: ${input.dataset.tooLarge}`;
  input.after(error);
  input.value = "";
  return true;
}

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-largest]") && isTooLarge(target)) return;
  if (target.matches("[data-scoring-causes]")) target.form.elements.scores.checked = target.dataset.scoringCauses.split(" ").includes(target.value);
  if (target.matches("[data-submit-on-change]")) submit(target.form);
});

// A hosted server's processes do not know each other's forms, so a double click is stopped here as well.
const sentAt = new WeakMap();
addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  if (event.timeStamp - sentAt.get(event.target) < 1000) event.preventDefault();
  else sentAt.set(event.target, event.timeStamp);
});
