// Staff tap a player on the circle or the floor map.

import { openSheet } from "./sheets.js";

document.addEventListener("click", ({ target }) => {
  const roster = document.getElementById("roster");
  const player = target.closest("[data-player]")?.dataset.player;
  if (!roster || !player) return;
  const seen = document.querySelector(`dialog[open] [form="seen"][value="${player}"]`);
  // On a map too small for names, the player's sheet says who it is first.
  if (seen && target.closest("[data-player]").querySelector(".label")) seen.click();
  else openSheet(roster.dataset.sheetPlayer.replace(/0\/$/, `${player}/`));
});
