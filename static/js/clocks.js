// Turn clocks, on the server's time whatever this device's clock says.

let ahead = Number(document.body.dataset.now ?? Date.now()) - Date.now();

export function setServerTime(now) {
  ahead = now - Date.now();
}

export function tick() {
  for (const clock of document.querySelectorAll(".clock")) {
    const now = Number(clock.dataset.stopped ?? Date.now() + ahead);
    const seconds = Math.max(0, Math.floor((now - Number(clock.dataset.began)) / 1000));
    const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    if (clock.textContent !== text) clock.textContent = text;
  }
}

tick();
setInterval(tick, 250);
