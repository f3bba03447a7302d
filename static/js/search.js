// Matching a name, whatever its case and accents.
// Letters that Unicode does not take apart into a plain letter and a mark.
const PLAIN = { ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th", "’": "'" };

export const folded = (text) => text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replace(/[^\0-~]/g, (c) => PLAIN[c] ?? c);

// Hides the children of a list that lack any word of the query. `data-key` adds another spelling.
export function filter(list, query) {
  const words = folded(query).split(/\s+/);
  for (const item of list?.children ?? []) {
    const text = folded(`${(item.querySelector("[data-searched]") ?? item).textContent} ${item.dataset.key ?? ""}`);
    item.hidden = !words.every((word) => text.includes(word));
  }
}

const refilter = (box) => filter(document.querySelector(box.dataset.filter), box.value);

document.addEventListener("input", ({ target }) => target.dataset.filter && refilter(target));
document.addEventListener("regions:morphed", () => document.querySelectorAll("[data-filter]").forEach(refilter));
