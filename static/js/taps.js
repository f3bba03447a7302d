// Taps: each is sent with a key until it is answered, and a bounce never reaches the next turn.

import { catchUp } from "./live.js";
import { deliver, leftOver } from "./outbox.js";
import { closeSheet, fillSheet } from "./sheets.js";
import { remindOfPending, toast } from "./toast.js";

// How long a button is deaf after it moves, or comes to mean something else.
const SETTLE_MS = 700;
const sending = new Set();
const deafUntil = new Map();
let seen = new Map();

const tapForms = () => [...document.querySelectorAll("form[data-tap]")];
const tapOf = (form) => ({ url: form.getAttribute("action"), fields: String(new URLSearchParams(new FormData(form))) });
const meaning = (form) => Object.values(tapOf(form)).join("?");
const isDeaf = (form) => sending.has(meaning(form)) || performance.now() < (deafUntil.get(form.id) ?? 0);

function showDeafness() {
  for (const form of tapForms()) {
    [...form.elements].find((element) => element.matches("button"))?.setAttribute("aria-disabled", isDeaf(form));
  }
}

function deafen(forms, ms = SETTLE_MS) {
  for (const form of forms) deafUntil.set(form.id, performance.now() + ms);
  showDeafness();
  if (forms.length) setTimeout(showDeafness, ms + 10);
}

function look(form) {
  const { left, top } = form.getBoundingClientRect();
  return `${meaning(form)} at ${Math.round(left / 20)},${Math.round(top / 20)}`;
}

// For a control that is not a form, and whose request does the same however often it arrives.
export async function send(url, fields) {
  const answer = await deliver(url, String(new URLSearchParams(fields)));
  toast(answer.message, answer.result);
  await catchUp(answer.version ?? 0);
}

// `form` is the one that was tapped, unless the page has been loaded again since.
async function tap({ url, fields, key, at }, form) {
  const what = `${url}?${fields}`;
  sending.add(what);
  deafen(form ? [form] : []);
  const answer = await deliver(url, fields, key, at);
  if (form?.isConnected && form.closest("dialog")) {
    if (answer.sheet) fillSheet(answer.sheet);
    else if (answer.result === "refused" ? !form.matches("[data-typed]") : !form.matches("[data-stay]")) closeSheet();
  }
  // A quiet form's result is plain to see, and a toast would lie over it.
  toast(answer.result === "applied" && form?.matches("[data-quiet]") ? "" : answer.message, answer.result);
  document.body.dispatchEvent(new CustomEvent("tapped"));
  await catchUp(answer.version ?? 0);
  sending.delete(what);
  showDeafness();
}

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-tap]")) return;
  event.preventDefault();
  if (!isDeaf(event.target)) tap(tapOf(event.target), event.target);
});

document.addEventListener("regions:painting", () => {
  seen = new Map(tapForms().map((form) => [form.id, look(form)]));
});
document.addEventListener("regions:painted", () => {
  deafen(tapForms().filter((form) => seen.get(form.id) !== look(form)));
});
// The second half of a double tap must not land on whatever has just appeared under it.
document.addEventListener("sheet:filled", () => deafen(tapForms().filter((form) => form.closest("dialog")), 400));
document.getElementById("sheet-frame").addEventListener("close", () => deafen(tapForms(), 400));

for (const kept of leftOver()) {
  remindOfPending();
  tap(kept);
}
