// A spectator's screen goes on to a rematch that starts while it is watching. One opened later keeps its link.

const NOTICE_MS = 5000;
const link = () => document.getElementById("rematch");
let isKnown = Boolean(link());

document.addEventListener("regions:painted", () => {
  if (link() && !isKnown) setTimeout(() => link()?.click(), NOTICE_MS);
  isKnown = Boolean(link());
});
