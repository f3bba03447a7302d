// Requests to our own server.

// Read each time, because signing in, even in another tab, changes it.
export function csrfToken() {
  const prefix = `${document.documentElement.dataset.csrfCookie}=`;
  return document.cookie.split("; ").find((cookie) => cookie.startsWith(prefix))?.slice(prefix.length) ?? "";
}

// Resolves to the status and any JSON. Rejects if no whole answer comes in time.
export async function request(url, { seconds, body }) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), seconds * 1000);
  try {
    const headers = { Accept: "application/json", "X-CSRFToken": csrfToken() };
    const response = await fetch(url, { method: body ? "POST" : "GET", body, headers, signal: abort.signal });
    const isJson = response.headers.get("Content-Type")?.startsWith("application/json");
    return { status: response.status, data: isJson ? await response.json() : null };
  } finally {
    clearTimeout(timer);
  }
}

document.addEventListener("htmx:configRequest", (event) => {
  event.detail.headers["X-CSRFToken"] = csrfToken();
});
// A live region is the same for everyone, so its forms cannot carry this visitor's token.
document.addEventListener("formdata", ({ target, formData }) => {
  if (target.matches("[data-with-csrf]")) formData.set("csrfmiddlewaretoken", csrfToken());
}, true);

