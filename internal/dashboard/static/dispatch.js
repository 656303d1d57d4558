// Has admission judge the form whenever its author pauses.
const pauseMs = 500;

const form = /** @type {HTMLFormElement} */ (document.getElementById("dispatch"));
const verdict = /** @type {HTMLElement} */ (document.getElementById("verdict"));
const check = /** @type {HTMLButtonElement} */ (document.getElementById("check"));
const brief = /** @type {HTMLTextAreaElement} */ (document.getElementById("brief"));

let timer = 0;
let request = new AbortController();

/** @param {number} delayMs */
function judgeIn(delayMs) {
  clearTimeout(timer);
  request.abort();
  request = new AbortController();
  if (!brief.value.trim() && verdict.querySelector(".is-neutral")) return; // too early to complain
  verdict.ariaBusy = "true";
  timer = setTimeout(judge, delayMs, request.signal);
}

/** @param {AbortSignal} signal ends the request once the form has changed again */
async function judge(signal) {
  const body = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  try {
    const response = await fetch(form.dataset.verdict ?? "", { method: "POST", body, signal });
    if (!response.ok) throw new Error(response.statusText);
    const answer = new DOMParser().parseFromString(await response.text(), "text/html");
    verdict.replaceChildren(...answer.body.childNodes);
  } catch {
    if (signal.aborted) return;
    verdict.textContent = "There is no verdict, because the dashboard did not answer. Is kubectl lane ui still running?";
  }
  verdict.ariaBusy = "false";
}

form.addEventListener("input", () => judgeIn(pauseMs));

// Another workspace has other repositories and agents, which come with the whole page.
document.getElementById("workspace")?.addEventListener("change", () => {
  for (const select of form.querySelectorAll("select")) select.disabled = ["repository", "agent", "scenario"].includes(select.name);
  check.formNoValidate = true;
  form.requestSubmit(check);
});

// It stays the form's default button, so that Enter in a field starts nothing.
check.classList.add("visually-hidden");
check.tabIndex = -1;
