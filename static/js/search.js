// Matching a name, whatever its case, accents and punctuation.
// Letters that Unicode does not take apart into a plain letter and a mark.
const PLAIN = { ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th", "’": "'" };

export const folded = (text) => text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replace(/[^\0-~]/g, (c) => PLAIN[c] ?? c);

// How these letters are written where a keyboard lacks them.
const SPELT_OUT = { ä: "ae", ö: "oe", ü: "ue", ø: "oe", å: "aa" };
const speltOut = (text) => text.toLowerCase().normalize("NFC").replace(/[äöüøå]/g, (c) => SPELT_OUT[c]);
const spellings = (text) => [...new Set([folded(text), folded(speltOut(text))])];
const pieces = (text) => text.match(/[\p{L}\p{N}]+/gu) ?? [];

// "obrien" finds O'Brien and O Brien, but "nal" does not find Dan Lee.
function has(text, word) {
  if (text.includes(word)) return true;
  const letters = pieces(word).join("");
  return letters !== "" && pieces(text).some((_, at, all) => all.slice(at, at + 5).join("").startsWith(letters));
}

// Whether the text has every word of the query, in some spelling.
export function matches(text, query) {
  const texts = spellings(text);
  return query.split(/\s+/).every((word) => spellings(word).some((spelt) => texts.some((each) => has(each, spelt))));
}

// Hides the children of a list that do not match, and says so if that is all of them. `data-key` adds another spelling.
export function filter(list, query) {
  if (!list) return;
  for (const item of list.children) {
    item.hidden = !matches(`${(item.querySelector("[data-searched]") ?? item).textContent} ${item.dataset.key ?? ""}`, query);
  }
  const whole = list.matches("tbody") ? list.parentElement : list;
  const said = whole.parentElement.querySelector(":scope > .none-found");
  if (!query.trim() || list.querySelector(":scope > :not([hidden])")) return said?.remove();
  if (said) return;
  const note = Object.assign(document.createElement("p"), { className: "none-found muted" });
  note.setAttribute("role", "status");
  whole.after(note);
  note.textContent = list.closest("[data-none]").dataset.none;
}

const refilter = (box) => filter(document.querySelector(box.dataset.filter), box.value);

document.addEventListener("input", ({ target }) => target.dataset.filter && refilter(target));
document.addEventListener("regions:morphed", () => document.querySelectorAll("[data-filter]").forEach(refilter));
