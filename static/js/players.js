// Staff tap a player on the circle or the floor map.

import { openSheet } from "./sheets.js";

document.addEventListener("click", ({ target }) => {
  const roster = document.getElementById("roster");
  const player = target.closest("[data-player]")?.dataset.player;
  if (!roster || !player) return;
  const seen = document.querySelector(`dialog[open] [form="seen"][value="${player}"]`);
  if (seen) seen.click();
  else openSheet(roster.dataset.sheetPlayer.replace(/0\/$/, `${player}/`));
});
