// Taps that have no answer yet. Each is kept on this device and sent again, also after a reload, until it has.
import { request } from "./http.js";
import { remindOfPending, phrases } from "./toast.js";

const PREFIX = "tap ";
const RETRY_MS = 1000;
const PENDING_AFTER_MS = 1200;
const NOT_REACHED = [502, 503, 504];
const page = document.body.dataset.live ?? location.pathname;

// In the order of tapping, so that taps made offline arrive as they were made.
let queue = Promise.resolve();
let unkept = 0;

// crypto.randomUUID needs HTTPS, which a hall does not have.
export function newKey() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function stored(work) {
  try {
    return work(localStorage) ?? true;
  } catch {
    return null;
  }
}

async function untilAnswered({ url, fields, key, at }) {
  for (;;) {
    const body = new URLSearchParams(fields);
    body.set("key", key);
    body.set("age", Math.max(0, Math.round((Date.now() - at) / 1000)));
    const answer = await request(url, { seconds: 5, body }).catch(() => null);
    if (answer && !NOT_REACHED.includes(answer.status)) return answer.data ?? { result: "refused", message: phrases.failed };
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

// Resolves to the server's answer. `fields` is a query string.
export async function deliver(url, fields, key = newKey(), at = Date.now()) {
  const tap = { url, fields, key, at, page };
  const kept = stored((storage) => storage.setItem(PREFIX + key, JSON.stringify(tap)));
  if (!kept) unkept += 1;
  const slow = setInterval(remindOfPending, PENDING_AFTER_MS);
  queue = queue.then(() => untilAnswered(tap));
  const answer = await queue;
  clearInterval(slow);
  stored((storage) => storage.removeItem(PREFIX + key));
  if (!kept) unkept -= 1;
  return answer;
}

// Those that this page left unanswered when it was last open, oldest first.
export function leftOver() {
  const kept = stored((storage) => Object.keys(storage).filter((name) => name.startsWith(PREFIX)).map((name) => JSON.parse(storage[name])));
  return (kept ?? []).filter((tap) => tap.page === page).sort((a, b) => a.at - b.at);
}

addEventListener("beforeunload", (event) => {
  if (unkept) event.preventDefault();
});
