// Reading what the server sends over a socket. tournaments/live/frames.py writes it.
const CUT = ' id="';

export const canUnzip = "DecompressionStream" in window;

export async function decode(data) {
  if (typeof data === "string") return JSON.parse(data);
  return new Response(new Response(data).body.pipeThrough(new DecompressionStream("deflate"))).json();
}

// Brings the texts in `held` up to date, and returns those that changed.
export function applyChanges(held, changes) {
  for (const [name, change] of Object.entries(changes)) {
    held[name] = typeof change === "string" ? change : Object.assign(held[name].split(CUT), change).join(CUT);
  }
  return Object.fromEntries(Object.keys(changes).map((name) => [name, held[name]]));
}
