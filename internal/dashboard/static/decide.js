// Opens and closes the forms of a lane's decisions. The server alone says what
// they are bound to and whether they can be sent.

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement)) return;
  const dialog = document.getElementById(target.dataset.opens ?? "");
  if (dialog instanceof HTMLDialogElement) dialog.showModal();
  if (target.hasAttribute("data-closes")) target.closest("dialog")?.close();
});

// The answer to a double click would be that of the second, which comes too late.
let sending = false;
document.addEventListener("submit", (event) => {
  if (sending) event.preventDefault();
  sending = true;
});
// The user may have stopped the request, or come back to the page.
document.addEventListener("close", () => (sending = false), true);
window.addEventListener("pageshow", () => (sending = false));
