// A spectator taps a player, and sees their range until they tap again.

const holder = document.getElementById("range");
let picked = null;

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
    picked = player === picked ? null : (player ?? null);
    refresh();
  });
  holder.addEventListener("htmx:afterSwap", mark);
  document.addEventListener("regions:painted", ({ detail: names }) => {
    if (picked && names.some((name) => ["circle", "players", "notices"].includes(name))) {
      mark();
      refresh();
    }
  });
}
