// A spectator follows a player, also through a reload, until they tap again.
import { forget, keep, kept } from "./storage.js";

const PREFIX = "following ";
// A crowd of followers must not ask at every tap.
const BETWEEN_TURNS_MS = 4000;
const holder = document.getElementById("range");
let picked = kept(PREFIX)[0]?.player ?? null;
let soon = null;

function follow(player) {
  const key = document.body.dataset.live;
  picked = player;
  if (player) keep(PREFIX, { key, player });
  else forget(PREFIX, key);
  const search = document.getElementById("find-friend");
  search.value = "";
  search.dispatchEvent(new Event("input", { bubbles: true }));
  refresh().then(() => holder.scrollIntoView({ block: "nearest" }));
}

function mark() {
  const card = holder.firstElementChild?.dataset;
  document.body.classList.toggle("has-pick", Boolean(card));
  for (const element of document.querySelectorAll("[data-player]")) {
    const { player } = element.dataset;
    element.classList.toggle("picked", card?.picked === player);
    element.classList.toggle("in-range", Boolean(card?.inRange.split(" ").includes(player)));
    element.classList.toggle("entering", Boolean(card?.entering.split(" ").includes(player)));
  }
}

async function refresh() {
  if (picked) {
    const url = holder.dataset.url.replace(/0\/$/, `${picked}/`);
    await htmx.ajax("GET", url, { source: holder, target: holder }).catch(() => {});
  }
  if (!picked) holder.replaceChildren();
  mark();
}

if (holder) {
  document.addEventListener("click", ({ target }) => {
    const player = target.closest("[data-player]")?.dataset.player;
    if (!player && !target.closest("[data-unpick]")) return;
    follow(player === picked && !document.getElementById("find-friend").value ? null : (player ?? null));
  });
  holder.addEventListener("htmx:afterSwap", mark);
  document.addEventListener("regions:painted", ({ detail: names }) => {
    if (picked && names.some((name) => ["circle", "players", "notices"].includes(name))) {
      mark();
      refresh();
    } else if (picked && names.includes("flags")) {
      soon ??= setTimeout(() => refresh().finally(() => (soon = null)), BETWEEN_TURNS_MS * (0.5 + Math.random()));
    }
  });
  refresh();
}
