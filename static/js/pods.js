// The pod screen: counters, which pod this phone shows, and the checklists after a relocation.
import { catchUp, hasShown } from "./live.js";
import { deliver, newKey } from "./outbox.js";
import { closeSheet, openSheet } from "./sheets.js";
import { toast } from "./toast.js";

// Taps on one counter that follow each other this closely are sent, and logged, as one.
const GATHER_MS = 700;
const RETRY_MS = 500;
const HOLD_MS = 450;
const HELD_STEP = 10;
const game = document.body.dataset.live;
const batches = new Set();
const pods = () => document.querySelector(".pods");

function remembered(name, value) {
  try {
    if (value !== undefined) localStorage.setItem(`${name} ${game}`, value);
    return localStorage.getItem(`${name} ${game}`);
  } catch {
    return value ?? null;
  }
}

// A counter shows the server's value, plus this phone's taps that the value does not include yet.
function showCounters() {
  for (const counter of document.querySelectorAll("[data-counter]")) {
    const shown = counter.closest("[data-keys]").dataset.keys;
    const own = [...batches].filter((batch) => batch.counter === counter.dataset.counter && !shown.includes(batch.key));
    const change = own.reduce((sum, batch) => sum + batch.change, 0);
    counter.querySelector(".value").textContent = Number(counter.dataset.value) + change;
    counter.querySelector(".change").textContent = change ? `${change > 0 ? "+" : "−"}${Math.abs(change)}` : "";
  }
}

async function send(batch) {
  clearTimeout(batch.timer);
  batch.sent = true;
  if (batch.change) {
    const fields = `${batch.counter}&change=${batch.change}&relocations=${batch.relocations}`;
    const answer = await deliver(pods().dataset.count, fields, { key: batch.key });
    if (answer.result === "refused" || document.querySelector("#toast.pending")) toast(answer.message, answer.result);
    await catchUp(answer.version ?? 0);
    // If the total jumped back meanwhile, they would tap again.
    while (!hasShown(answer.version ?? 0) || !(await refreshSheet())) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  batches.delete(batch);
  showCounters();
}

function count(button, times) {
  const counter = button.closest("[data-counter]");
  const name = counter.dataset.counter;
  const gathering = [...batches].find((each) => each.counter === name && !each.sent);
  const batch = gathering ?? { counter: name, change: 0, key: newKey(), relocations: pods().dataset.relocations };
  batches.add(batch);
  const least = name.endsWith("=life") ? -Infinity : -Number(counter.querySelector(".value").textContent);
  batch.change += Math.max(least, times * Number(button.dataset.step));
  clearTimeout(batch.timer);
  batch.timer = setTimeout(() => send(batch), GATHER_MS);
  showCounters();
}

const sendAll = () => [...batches].filter((batch) => !batch.sent).forEach(send);

let holding = null;
let wasHeld = false;
document.addEventListener("pointerdown", ({ target }) => {
  const button = target.closest(".tile [data-step]");
  clearInterval(holding);
  wasHeld = false;
  if (!button) return;
  holding = setInterval(() => {
    wasHeld = true;
    count(button, HELD_STEP);
  }, HOLD_MS);
});
for (const end of ["pointerup", "pointercancel"]) document.addEventListener(end, () => clearInterval(holding));
document.addEventListener("contextmenu", (event) => event.target.closest("[data-step]") && event.preventDefault());

// Resolves to false if the open sheet is still out of date.
async function refreshSheet() {
  const url = document.querySelector("dialog[open] [data-refresh]")?.dataset.refresh;
  const html = url && (await fetch(url).then((answer) => answer.ok && answer.text()).catch(() => null));
  const part = document.querySelector(`#sheet [data-refresh="${url}"]`);
  if (!html || !part) return !part;
  const fresh = new DOMParser().parseFromString(html, "text/html").querySelector("[data-refresh]");
  Idiomorph.morph(part, fresh, { callbacks: { beforeAttributeUpdated: (name) => name !== "open" } });
  showView();
  showCounters();
  return true;
}

let view = remembered("view") ?? "both";

function showView() {
  const mine = document.getElementById(`tile-${view.replace("player-", "")}`);
  document.body.dataset.pod = mine?.closest(".pod").dataset.pod ?? view.replace("pod-", "");
  document.body.dataset.facing = view.startsWith("pod-") ? "each" : "me";
  for (const each of document.querySelectorAll(".pod li, .checklist")) each.classList.toggle("mine", `player-${each.id.split("-")[1]}` === view);
  for (const button of document.querySelectorAll("[data-show]")) button.setAttribute("aria-pressed", button.dataset.show === view);
}

let relocation = remembered("relocation") ?? pods().dataset.relocation;

function offerChecklists() {
  const latest = pods().dataset.relocation;
  const open = document.querySelector("#sheet [data-of-relocation]")?.dataset.ofRelocation;
  if (open && open !== latest) closeSheet();
  if (latest && Number(latest) > Number(relocation)) openSheet(pods().dataset.checklists);
  relocation = remembered("relocation", Math.max(Number(latest), Number(relocation)));
}

document.addEventListener("click", ({ target }) => {
  const step = target.closest("[data-step]");
  if (step && !wasHeld) count(step, 1);
  else if (!step) sendAll();
  wasHeld = false;
  if (target.closest("[data-show]")) view = remembered("view", target.closest("[data-show]").dataset.show);
  showView();
});
document.addEventListener("visibilitychange", sendAll);
addEventListener("pagehide", sendAll);
for (const change of ["sheet:filled", "regions:morphed"]) {
  document.addEventListener(change, showView);
  document.addEventListener(change, showCounters);
}
document.addEventListener("regions:painted", offerChecklists);
document.addEventListener("regions:painted", refreshSheet);
showView();
offerChecklists();
