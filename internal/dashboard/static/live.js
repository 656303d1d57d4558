// Keeps a page current. When the server says that its lanes have changed, the page
// is fetched again, and each element with an id and data-live is made like its fresh
// copy. The document then gets the event "live". Anything else stays as it was
// loaded, and so must whatever binds a decision to the revision on screen.
import { morph } from "./morph.js";

const retryMs = 2000;
const lost = "The connection to the dashboard is lost.";

/** @type {EventSource | undefined} */
let events;
let fetching = false;
let again = false;

/** Brings the page up to date with its address. Calls during a fetch make one more. */
export async function refresh() {
  again = true;
  if (fetching) return;
  fetching = true;
  while (again) {
    again = false;
    showTrouble(await update().catch(() => lost));
  }
  fetching = false;
}

/** @returns {Promise<string>} what went wrong, if anything */
async function update() {
  const address = location.href;
  const response = await fetch(address, { headers: { "Lanekeeper-Live": "1" } });
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  if (address !== location.href) return ""; // a filter has changed, and asked for another refresh
  if (!response.ok) return `${fresh.getElementById("problem")?.textContent ?? "The dashboard refuses this page"}.`;

  const focused = document.activeElement;
  for (const region of document.querySelectorAll("[data-live]")) {
    const copy = fresh.getElementById(region.id);
    if (copy) morph(region, copy);
  }
  // An element that moved, such as a card to another column, has lost the focus.
  if (focused?.id && focused !== document.activeElement) document.getElementById(focused.id)?.focus({ preventScroll: true });
  document.title = fresh.title;
  document.dispatchEvent(new Event("live"));
  return "";
}

/** @param {string} trouble */
function showTrouble(trouble) {
  const banner = document.getElementById("stale");
  const reason = banner?.querySelector("strong");
  const light = document.getElementById("connection");
  if (!banner || !reason || !light) return;
  banner.hidden = !trouble;
  if (reason.textContent !== trouble) reason.textContent = trouble;
  const current = !trouble && !document.querySelector("[data-outdated]");
  const label = current ? "Live" : "Not live";
  if (light.textContent !== label) light.textContent = label;
  light.className = `connection ${current ? "is-success" : "is-warning"}`;
}

// A browser opens six connections to a server, so a hidden tab gives up its own.
function connect() {
  events?.close();
  const address = document.body.dataset.events;
  if (document.hidden || !address) return;
  events = new EventSource(address);
  events.onmessage = refresh;
  events.onerror = () => {
    // By itself, it would give up for good after a proxy's error page.
    events?.close();
    showTrouble(lost);
    setTimeout(connect, retryMs);
  };
}

document.addEventListener("visibilitychange", connect);
connect();
