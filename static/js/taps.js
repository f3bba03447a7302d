// Taps: each is sent with a key until it is answered, and a bounce never reaches the next turn.

import { request } from "./http.js";
import { catchUp } from "./live.js";
import { closeSheet, fillSheet } from "./sheets.js";
import { phrases, remindOfPending, toast } from "./toast.js";

// How long a button is deaf after it moves, or comes to mean something else.
const SETTLE_MS = 700;
const RETRY_MS = 1000;
const PROXY_COULD_NOT_REACH = [502, 503, 504];

const sending = new Set();
const deafUntil = new Map();
let seen = new Map();

const tapForms = () => [...document.querySelectorAll("form[data-tap]")];
const meaning = (form) => `${form.getAttribute("action")}?${new URLSearchParams(new FormData(form))}`;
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

// crypto.randomUUID needs HTTPS, which a hall does not have.
function newKey() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function deliver(url, body) {
  for (;;) {
    const answer = await request(url, { seconds: 5, body }).catch(() => null);
    if (answer && !PROXY_COULD_NOT_REACH.includes(answer.status)) {
      return answer.data ?? { result: "refused", message: phrases.failed };
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

// For a control that is not a form, and whose request does the same however often it arrives.
export async function send(url, fields) {
  const slow = setInterval(remindOfPending, 1200);
  const answer = await deliver(url, new URLSearchParams(fields));
  clearInterval(slow);
  toast(answer.message, answer.result);
  await catchUp(answer.version ?? 0);
}

async function tap(form) {
  const what = meaning(form);
  const body = new URLSearchParams(new FormData(form));
  body.set("key", newKey());
  sending.add(what);
  deafen([form]);
  const slow = setInterval(remindOfPending, 1200);
  const answer = await deliver(form.getAttribute("action"), body);
  clearInterval(slow);
  if (form.isConnected && form.closest("dialog")) {
    if (answer.sheet) fillSheet(answer.sheet);
    else if (answer.result !== "refused" || !form.matches("[data-typed]")) closeSheet();
  }
  toast(answer.message, answer.result);
  document.body.dispatchEvent(new CustomEvent("tapped"));
  await catchUp(answer.version ?? 0);
  sending.delete(what);
  showDeafness();
}

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-tap]")) return;
  event.preventDefault();
  if (!isDeaf(event.target)) tap(event.target);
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

addEventListener("beforeunload", (event) => {
  if (sending.size) event.preventDefault();
});
