// The screen's connection: a socket, with polling while it is down, and a warning when neither works.

import { setServerTime } from "./clocks.js";
import { request } from "./http.js";
import { paint } from "./regions.js";

const REVOKED = 4403;
// The server sends something at least every five seconds.
const SILENCE_MS = 7000;
const POLL_MS = 2000;

const roomy = matchMedia("(min-width: 46rem) and (min-height: 32rem)");
let path;
let socket = null;
let socketLive = false;
let heardAt = 0;
let retryAt = 0;
let failures = 0;
let polling = false;
let polledAt = 0;
let shownVersion = 0;
let revoked = false;

const address = () => path + (roomy.matches || document.body.classList.contains("always-wide") ? "?wide=1" : "");

function setConnection(state) {
  document.body.dataset.connection = state;
  document.getElementById("stale").hidden = state !== "stale";
  document.getElementById("revoked").hidden = state !== "revoked";
}

function show(version, now, regions) {
  if (revoked) return;
  setServerTime(now);
  setConnection("live");
  if (version < shownVersion) return;
  shownVersion = version;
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
  // The server sends changes against what this socket has had, even frames that a poll overtook.
  const regions = {};
  heardAt = Date.now();
  socket = new WebSocket(location.origin.replace(/^http/, "ws") + address());
  socket.onmessage = (message) => {
    const frame = JSON.parse(message.data);
    // A server restored from older data counts from a lower version.
    if (!socketLive) shownVersion = 0;
    socketLive = true;
    heardAt = Date.now();
    failures = 0;
    socket.send("ok");
    show(frame.version, frame.now, Object.assign(regions, frame.regions));
  };
  socket.onclose = (event) => (event.code === REVOKED ? revoke() : lose());
}

function lose() {
  hangUp();
  // Spread out, so that a whole hall does not knock at the same moment.
  retryAt = Date.now() + Math.min(4000, 250 * 2 ** failures++) * (0.5 + Math.random());
  poll();
}

async function poll() {
  if (polling || revoked) return;
  polling = true;
  const answer = await request(address(), { seconds: 2.5 }).catch(() => null);
  polling = false;
  polledAt = Date.now();
  if (answer?.status === 200 && answer.data) show(answer.data.version, answer.data.now, answer.data.regions);
  else if (answer?.status === 403) revoke();
  else if (!socketLive && !revoked) setConnection("stale");
}

function watch() {
  if (revoked) return;
  const now = Date.now();
  if (socket && Math.abs(now - heardAt) > SILENCE_MS) lose();
  if (!socket && now >= retryAt) connect();
  if (!socketLive && failures && now - polledAt > POLL_MS) poll();
}

// Resolves once the screen shows a tap that was answered with this version, or has tried to.
export async function catchUp(version) {
  for (let waited = 0; socketLive && shownVersion < version && waited < 600; waited += 30) {
    await new Promise((resolve) => setTimeout(resolve, 30));
  }
  if (path && shownVersion < version) await poll();
}

export function goLive(livePath) {
  path = livePath;
  connect();
  setInterval(watch, 250);
  roomy.addEventListener("change", () => revoked || connect());
  document.addEventListener("visibilitychange", watch);
}
