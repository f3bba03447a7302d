// The screen's connection: a socket, with polling while it is down, and a warning when neither works.
import { setServerTime } from "./clocks.js";
import { applyChanges, canUnzip, decode } from "./frames.js";
import { request } from "./http.js";
import { paint } from "./regions.js";

const REVOKED = 4403;
// The server sends something at least every six seconds.
const SILENCE_MS = 7000;
const POLL_MS = 2000;
const POLL_PATIENCE_SECONDS = 2.5;
const TAP_SHOWN_MS = 1200;
const roomy = matchMedia("(min-width: 46rem) and (min-height: 32rem)");

let path;
let socket = null;
let socketLive = false;
let heardAt = 0;
let retryAt = 0;
let failures = 0;
let pollAt = Infinity;
let polling = false;
let pollsFailed = 0;
let shownVersion = 0;
// Names the regions on the screen, so that the server need not send them again.
let digests = document.body.dataset.digests;
let revoked = false;

// Staff come back at once. Everyone else is spread out, so that a whole hall does not knock together.
const isStaff = "staff" in document.body.dataset;
const CROWD_MS = 4000;

function address() {
  const wide = roomy.matches || document.body.classList.contains("always-wide");
  return `${path}?have=${digests}${wide ? "&wide=1" : ""}`;
}

function setConnection(state) {
  if (document.body.dataset.connection === state) return;
  document.body.dataset.connection = state;
  document.getElementById("stale").hidden = state !== "stale";
  document.getElementById("revoked").hidden = state !== "revoked";
}

function show(frame, regions) {
  setServerTime(frame.now);
  setConnection("live");
  shownVersion = frame.version;
  digests = frame.have ?? digests;
  pollsFailed = 0;
  paint(regions);
}

function revoke() {
  revoked = true;
  hangUp();
  setConnection("revoked");
}

function hangUp() {
  if (socket) {
    socket.onmessage = socket.onclose = null;
    socket.close();
  }
  socket = null;
  socketLive = false;
}

function connect() {
  hangUp();
  const held = {};
  const firstDigests = digests;
  const own = new WebSocket(location.origin.replace(/^http/, "ws") + address() + (canUnzip ? "&zip=1" : ""));
  socket = own;
  heardAt = Date.now();
  own.binaryType = "arraybuffer";
  // The next frame waits for the "ok", so they cannot overtake each other while one is unzipped.
  own.onmessage = async (message) => {
    const frame = await decode(message.data);
    if (socket !== own) return;
    // A poll got in first, so this frame builds on regions that are no longer on the screen.
    if (!socketLive && digests !== firstDigests && digests !== frame.have) return connect();
    socketLive = true;
    heardAt = Date.now();
    failures = 0;
    pollAt = Infinity;
    own.send("ok");
    show(frame, applyChanges(held, frame.regions));
  };
  own.onclose = ({ code }) => {
    if (code !== REVOKED) doubt();
    // Another tab may have brought a newer cookie, as a change of password does.
    else if (socketLive) connect();
    else revoke();
  };
}

function lose() {
  hangUp();
  const wait = isStaff || failures ? 0 : Math.random() * CROWD_MS;
  retryAt = Date.now() + wait + Math.min(4000, 250 * 2 ** failures++) * (0.5 + Math.random());
  pollAt = Math.min(pollAt, isStaff ? 0 : retryAt + POLL_MS / 2);
}

// The screen may be out of date, which the next poll or socket will settle.
function doubt() {
  if (socketLive) setConnection("checking");
  lose();
}

async function poll() {
  if (polling || revoked) return;
  polling = true;
  // A server that is only slow gets longer each time, or no answer would ever count.
  const seconds = POLL_PATIENCE_SECONDS * Math.min(3, 1 + pollsFailed);
  const answer = await request(address(), { seconds }).catch(() => null);
  polling = false;
  if (socketLive || revoked) return;
  pollAt = Date.now() + POLL_MS;
  if (answer?.status === 200 && answer.data) return show(answer.data, answer.data.regions);
  if ([403, 404].includes(answer?.status)) return revoke();
  pollsFailed += 1;
  setConnection("stale");
}

function watch() {
  if (revoked) return;
  const now = Date.now();
  if (socket && Math.abs(now - heardAt) > SILENCE_MS) doubt();
  if (!socket && now >= retryAt) connect();
  if (!socketLive && now >= pollAt) poll();
}

// A locked phone's socket often dies without a word, however short the nap.
function wake() {
  if (revoked || document.hidden) return;
  pollAt = Date.now() + 500;
  connect();
}

// Resolves once the screen shows a tap that was answered with this version, or has tried to.
export async function catchUp(version) {
  const deadline = Date.now() + TAP_SHOWN_MS;
  while (socketLive && shownVersion < version && Date.now() < deadline) {
    await new Promise((resolve) => setTimeout(resolve, 30));
  }
  if (!path || revoked || shownVersion >= version) return;
  if (socketLive) lose();
  await poll();
}

export const isOffline = () => document.body.dataset.connection === "stale";
export const hasShown = (version) => shownVersion >= version;

export function goLive(livePath) {
  path = livePath;
  pollAt = Date.now() + POLL_MS;
  connect();
  setInterval(watch, 250);
  roomy.addEventListener("change", wake);
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("pageshow", (event) => event.persisted && wake());
}
