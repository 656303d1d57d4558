// Fills a lane's log viewer. The server sends printable text, for as long as the run lasts.

/** As many characters as a page lays out without delay. */
const most = 256 * 1024;
const retryMs = 3000;

/** @type {{viewer: HTMLElement, abort: AbortController} | undefined} */
let reading;

// A browser opens six connections to a server, so a hidden tab gives up its own.
function start() {
  const viewer = document.hidden ? null : document.querySelector("[data-log]");
  if (viewer === reading?.viewer) return;
  reading?.abort.abort();
  reading = undefined;
  if (!(viewer instanceof HTMLElement) || viewer.dataset.complete) return;
  reading = { viewer, abort: new AbortController() };
  void follow(viewer, reading.abort.signal);
}

/**
 * @param {HTMLElement} viewer
 * @param {AbortSignal} signal
 */
async function follow(viewer, signal) {
  const status = viewer.querySelector("[role=status]");
  const pre = viewer.querySelector("pre");
  if (!status || !pre) return;
  while (!signal.aborted && !viewer.dataset.complete) {
    try {
      const response = await fetch(viewer.dataset.log ?? "", { signal });
      viewer.querySelector(".empty")?.remove();
      pre.hidden = !response.ok;
      if (response.ok) {
        await pour(response, pre, status);
        viewer.dataset.complete = "true";
        return;
      }
      status.textContent = "Trying again…";
      viewer.append(problemIn(await response.text()));
    } catch {
      if (!signal.aborted) status.textContent = "The log broke off. Trying again…";
    }
    await new Promise((resolve) => setTimeout(resolve, retryMs));
  }
}

/**
 * @param {Response} response
 * @param {HTMLElement} pre
 * @param {Element} status
 */
async function pour(response, pre, status) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  const text = new Text();
  let cut = "";
  pre.replaceChildren(text);
  status.textContent = "Following…";
  for (let piece; (piece = (await reader?.read())?.value) !== undefined; ) {
    const atEnd = pre.scrollHeight - pre.scrollTop - pre.clientHeight < 32;
    text.appendData(piece);
    if (text.length > most) {
      text.deleteData(0, text.length - most);
      cut = "Only the end is shown. The plain text has it all.";
    }
    if (atEnd) pre.scrollTop = pre.scrollHeight;
  }
  status.textContent = text.length ? cut : "It is empty.";
}

/** @param {string} page one of the dashboard's error pages */
function problemIn(page) {
  const problem = new DOMParser().parseFromString(page, "text/html").querySelector(".empty");
  problem?.querySelector("a")?.remove();
  return problem ?? "";
}

document.addEventListener("live", start);
document.addEventListener("visibilitychange", start);
start();
