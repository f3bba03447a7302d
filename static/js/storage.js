// What this page keeps on the device across a reload: each item under a prefix and its key.

const page = document.body.dataset.live ?? location.pathname;

// Null if storage is off or full.
function stored(work) {
  try {
    return work(localStorage) ?? true;
  } catch {
    return null;
  }
}

export const keep = (prefix, item) => stored((storage) => storage.setItem(prefix + item.key, JSON.stringify({ ...item, page })));
export const forget = (prefix, key) => stored((storage) => storage.removeItem(prefix + key));

// Oldest first.
export function kept(prefix) {
  const items = stored((storage) => Object.keys(storage).filter((name) => name.startsWith(prefix)).map((name) => JSON.parse(storage[name])));
  return (items ?? []).filter((item) => item.page === page).sort((a, b) => a.at - b.at);
}
