// A judge's, a table's or a pod's phone stays awake from its first touch.
// Browsers offer no wake lock over plain HTTP, so NoSleep.js plays a silent video instead.
let noSleep = null;

function stayAwake() {
  if (!window.NoSleep || "awake" in document.body.dataset) return;
  noSleep ??= new window.NoSleep();
  noSleep.enable().then(() => (document.body.dataset.awake = ""), () => {});
}

function fetchIt() {
  if (!window.NoSleep) document.body.append(Object.assign(document.createElement("script"), { src: document.body.dataset.noSleep, onload: stayAwake }));
}

if (document.body.matches(".handheld:not(.player)")) {
  document.addEventListener("pointerdown", fetchIt, { once: true });
  document.addEventListener("click", stayAwake);
  // The video stops while the page is hidden, and only a touch may start it again.
  document.addEventListener("visibilitychange", () => delete document.body.dataset.awake);
}
