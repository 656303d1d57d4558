// Shows the bundle once it is built, and keeps a lane from starting with edits that are not in it.
const editors = [...document.querySelectorAll(".dispatch-editor")];
// The server gives back edits that it could not save.
const returned = editors.filter((editor) => editor.hasAttribute("data-unsaved"));

/** @param {Element} editor */
function edited(editor) {
  const text = editor.querySelector("textarea");
  return returned.includes(editor) || text?.value !== text?.defaultValue || editor.querySelector(":checked") !== null;
}

function showEdits() {
  const unsaved = editors.filter((editor) => editor.toggleAttribute("data-unsaved", edited(editor))).length > 0;
  document.getElementById("saved")?.toggleAttribute("hidden", unsaved);
  document.getElementById("unsaved")?.toggleAttribute("hidden", !unsaved);
  document.getElementById("save")?.toggleAttribute("disabled", !unsaved);
  document.getElementById("save")?.classList.toggle("primary", unsaved);
  document.getElementById("release")?.toggleAttribute("disabled", unsaved);
  document.getElementById("release")?.classList.toggle("primary", !unsaved);
}

document.addEventListener("input", showEdits);
addEventListener("pageshow", showEdits);
showEdits();

// Only a page without editors is live, so this loses nothing.
document.addEventListener("live", () => {
  if (document.getElementById("built")) location.replace(location.pathname);
});
