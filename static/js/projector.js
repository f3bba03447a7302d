// Nobody can scroll a projector. Lists turn their own pages, and what is huge shrinks until it fits.

const PAGE_MS = 8000;
const DEPARTURE_MS = 7000;
const MOST_DEPARTURES_SHOWN = 3;
const LONG_LISTS = ["lobby", "sections", "finale"];
const flash = document.getElementById("departure");
// For each list, the index of its page's first item, and of the next page's.
const pages = new WeakMap();
const departures = () => [...document.querySelectorAll(".feed [data-headline]")];
let known = new Set(departures().map((item) => item.id));
let flashTimer;

function showPage(list, turn) {
  const items = [...list.children];
  const [shown, next] = pages.get(list) ?? [0, 0];
  const first = (turn ? next : shown) < items.length ? (turn ? next : shown) : 0;
  let outside = -1;
  // Laying out 300 names to show 80 would stall a slow computer, so it tries little more than the last page's count.
  for (let tried = next - shown + 1, more = true; more; tried *= 2) {
    for (const [index, item] of items.entries()) item.hidden = index < first || index >= first + tried;
    const box = list.getBoundingClientRect();
    const isOutside = ({ right, bottom }) => right > box.right + 1 || bottom > box.bottom + 1;
    outside = items.findIndex((item, index) => index > first && !item.hidden && isOutside(item.getBoundingClientRect()));
    more = outside < 0 && first + tried < items.length;
  }
  const end = outside < 0 ? items.length : outside;
  for (const item of items.slice(end)) item.hidden = true;
  pages.set(list, [first, end]);
  const count = list.parentElement.querySelector(".page-count");
  if (count) count.textContent = end - first < items.length ? `${first + 1}–${end} / ${items.length}` : "";
}

function fit(box) {
  const overflows = () => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight + 1;
  box.style.fontSize = "";
  box.classList.remove("breaks");
  for (let size = 0.94; size > 0.3 && overflows(); size *= 0.94) box.style.fontSize = `${size}em`;
  box.classList.toggle("breaks", overflows());
}

function markHolders() {
  const { playing = "", up = "" } = document.getElementById("holders-now")?.dataset ?? {};
  const [isPlaying, isUp] = [playing, up].map((players) => new Set(players.split(" ")));
  for (const seat of document.querySelectorAll("[data-seat]")) {
    seat.classList.toggle("playing", isPlaying.has(seat.dataset.seat));
    seat.classList.toggle("up", isUp.has(seat.dataset.seat));
  }
}

function layOut(turn = false, scope = document) {
  markHolders();
  for (const box of scope.querySelectorAll("[data-fit]")) fit(box);
  for (const list of scope.querySelectorAll("[data-pages]")) showPage(list, turn);
}

// Undoing a departure brings an old one back to the end of the feed, and that is no news.
function announceDepartures() {
  const all = departures();
  const firstKnown = all.findIndex((item) => known.has(item.id));
  const fresh = all.slice(0, firstKnown < 0 ? all.length : firstKnown).slice(0, MOST_DEPARTURES_SHOWN);
  known = new Set(all.map((item) => item.id));
  for (const line of [...flash.children]) if (!known.has(line.dataset.of) || flash.hidden) line.remove();
  for (const item of fresh) {
    for (const [className, textContent] of [["huge", item.dataset.headline], ["", item.lastElementChild.textContent]]) {
      flash.appendChild(Object.assign(document.createElement("p"), { className, textContent })).dataset.of = item.id;
    }
  }
  while (flash.children.length > 2 * MOST_DEPARTURES_SHOWN) flash.firstChild.remove();
  flash.hidden = !flash.children.length;
  if (!fresh.length) return;
  clearTimeout(flashTimer);
  flashTimer = setTimeout(() => {
    flash.hidden = true;
    layOut();
  }, DEPARTURE_MS);
}

document.addEventListener("regions:painted", ({ detail: names }) => {
  announceDepartures();
  layOut(false, names.some((name) => LONG_LISTS.includes(name)) ? document : document.querySelector(".board"));
});
for (const change of ["resize", "click"]) addEventListener(change, () => layOut());
document.fonts.addEventListener("loadingdone", () => layOut());
setInterval(() => layOut(true), PAGE_MS);
layOut();
