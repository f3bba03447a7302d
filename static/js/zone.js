// A long list of turns never looks finished while one runs out of sight. No button that is in sight moves.
function showARunningTurn() {
  const list = document.querySelector(".posts");
  const running = [...(list?.querySelectorAll(".turn.playing") ?? [])];
  if (!running.length) return;
  const { top, bottom } = list.getBoundingClientRect();
  const middles = running.map((card) => card.getBoundingClientRect()).map((box) => (box.top + box.bottom) / 2);
  if (!middles.some((middle) => top < middle && middle < bottom)) running[0].scrollIntoView({ block: "nearest" });
}

// Before taps.js looks for buttons that have moved, and makes them deaf for a moment.
document.addEventListener("regions:morphed", () => document.body.matches(".judge") && showARunningTurn());
if (document.body.matches(".judge")) showARunningTurn();
