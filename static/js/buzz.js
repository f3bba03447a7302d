// A buzz and a chime when something new needs this person: a turn, a call, a move. It is off until asked for.
// iPhones cannot vibrate from a page, and no browser makes a sound before the page has been touched.

let wanted = false;
let audio = null;
try {
  wanted = localStorage.getItem("buzz") === "on";
} catch {
  // Storage is off: the choice lasts as long as this page.
}

const reasons = () => new Set([...document.querySelectorAll("[data-region] [data-buzz]")].map((e) => e.dataset.buzz));
let known = reasons();

function buzz() {
  navigator.vibrate?.([150, 80, 150]);
  if (!audio) return;
  const tone = new OscillatorNode(audio, { frequency: 880 });
  const volume = new GainNode(audio, { gain: 0.5 });
  volume.gain.exponentialRampToValueAtTime(0.001, audio.currentTime + 0.5);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.5);
}

function showChoice() {
  for (const button of document.querySelectorAll("[data-buzz-toggle]")) button.setAttribute("aria-pressed", wanted);
}

// An iPhone interrupts the sound when it locks, and a page that has just loaded has none.
function showSilence() {
  const isSilent = wanted && window.AudioContext && audio?.state !== "running" && document.body.matches(".handheld");
  document.getElementById("silenced").hidden = !isSilent;
}

document.addEventListener("click", ({ target }) => {
  const toggled = target.closest("[data-buzz-toggle]");
  if (toggled) wanted = !wanted;
  if (wanted && window.AudioContext) {
    audio ??= Object.assign(new AudioContext(), { onstatechange: showSilence });
    audio.resume().then(showSilence);
  }
  if (!wanted) showSilence();
  if (!toggled) return;
  showChoice();
  if (wanted) buzz();
  try {
    localStorage.setItem("buzz", wanted ? "on" : "off");
  } catch {
    // As above.
  }
});
document.addEventListener("sheet:filled", showChoice);
document.addEventListener("regions:painted", () => {
  const now = reasons();
  if (wanted && [...now].some((reason) => !known.has(reason))) buzz();
  known = now;
});
showChoice();
showSilence();
