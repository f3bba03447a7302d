// A list too long for the projector shows one page after another.
const PAGE_MS = 8000;

function turn() {
  for (const { children } of document.querySelectorAll("[data-pages]")) {
    const shown = Math.floor(performance.now() / PAGE_MS) % children.length;
    for (const [index, page] of [...children].entries()) page.hidden = index !== shown;
  }
}

document.addEventListener("regions:painted", turn);
setInterval(turn, 500);
