// Written into the head of every page, so that the page never flashes in the wrong theme.
(() => {
  const root = document.documentElement;
  let chosen = null;
  try {
    chosen = localStorage.getItem("theme");
  } catch {
    // Storage is off: follow the system.
  }
  root.dataset.theme = chosen || (matchMedia("(prefers-color-scheme: light)").matches ? "light" : "dark");

  document.addEventListener("click", (event) => {
    if (!event.target.closest("[data-theme-toggle]")) return;
    root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
    try {
      localStorage.setItem("theme", root.dataset.theme);
    } catch {
      // The choice lasts as long as this page.
    }
  });
})();
