// Check-in from the keyboard: type, choose with the arrows, and press Enter.
import { folded } from "./search.js";
import { send } from "./taps.js";

const box = document.getElementById("find");
let chosen = null;

const shown = () => [...document.querySelectorAll("#desk > li[data-id]:not([hidden])")];
const isPresent = (row) => row.dataset.present === "True";
const checkIn = (row, present) => send(box.dataset.checkIn, { player: row.dataset.id, present });

function choose(row) {
  chosen = row?.dataset.id ?? null;
  for (const each of document.querySelectorAll("#desk > li")) each.classList.toggle("chosen", each === row);
  document.getElementById("chosen").textContent = row?.querySelector("[data-searched]").textContent ?? "";
}

// On the document, so that the list has been filtered by now.
document.addEventListener("input", ({ target }) => {
  if (target !== box) return;
  // "ana" means Ana, even if she is here already and Hana is not.
  const typed = folded(box.value.trim());
  const beginning = shown().filter((row) => ` ${row.dataset.key}`.includes(` ${typed}`));
  const likely = beginning.length ? beginning : shown();
  choose(typed ? (likely.find((row) => !isPresent(row)) ?? likely[0]) : null);
});

box.addEventListener("keydown", (event) => {
  const rows = shown();
  const at = rows.findIndex((row) => row.dataset.id === chosen);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.isComposing) return;
  if (step && rows.length) {
    event.preventDefault();
    const row = rows[Math.min(rows.length - 1, Math.max(0, at + step))];
    choose(row);
    row.scrollIntoView({ block: "nearest" });
  } else if (event.key === "Enter" && at >= 0) {
    checkIn(rows[at], !event.shiftKey);
    box.value = "";
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }
});

document.addEventListener("click", (event) => {
  const row = event.target.closest("[data-toggle-check-in]")?.closest("li");
  if (row && event.detail < 2) checkIn(row, !isPresent(row));
});

document.addEventListener("regions:painted", () => choose(shown().find((row) => row.dataset.id === chosen)));

if (!document.querySelector("main [autofocus]") && matchMedia("(hover: hover)").matches) box.focus({ preventScroll: true });
