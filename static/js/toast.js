// One line that says what became of a tap.

const element = document.getElementById("toast");
const SECONDS = { applied: 2.5, repeated: 5, refused: 7 };
const LETTERS_A_SECOND = 18;
const UNDO_SECONDS = 7;
let timer;

export const phrases = element.dataset;

// A "pending" toast stays until another takes its place. `undo` is an address that takes the tap back.
export function toast(message, result, undo) {
  clearTimeout(timer);
  // An open dialog is above everything outside it.
  const parent = document.querySelector("dialog[open]") ?? document.body;
  if (element.parentNode !== parent) parent.append(element);
  element.className = result;
  element.textContent = message;
  if (undo) {
    const form = Object.assign(document.createElement("form"), { id: "take-back", action: undo });
    form.toggleAttribute("data-tap");
    form.append(Object.assign(document.createElement("button"), { className: "button", textContent: phrases.undo }));
    element.append(form);
  }
  const seconds = Math.max(undo ? UNDO_SECONDS : SECONDS[result], message.length / LETTERS_A_SECOND);
  if (result in SECONDS) timer = setTimeout(() => (element.textContent = ""), seconds * 1000);
}

export function remindOfPending() {
  if (!element.textContent || element.className === "applied") toast(phrases.sending, "pending");
}

document.getElementById("sheet-frame").addEventListener("close", () => document.body.append(element));
