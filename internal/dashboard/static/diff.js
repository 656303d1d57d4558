// j and k move to the next and the previous file of a diff.
const files = [...document.querySelectorAll(".diff-file")];

document.addEventListener("keydown", (event) => {
  const step = { j: 1, k: -1 }[event.key];
  const typing = event.target instanceof Element && event.target.closest("dialog, input, textarea, select");
  if (!step || typing || event.ctrlKey || event.metaKey || event.altKey) return;
  const file = files[neighbour(step)];
  file?.querySelector("summary")?.focus({ preventScroll: true });
  file?.scrollIntoView();
});

/**
 * Counts from the file with the focus, unless the reader has scrolled away from it.
 * @param {number} step
 */
function neighbour(step) {
  const visible = files.filter((file) => {
    const box = file.getBoundingClientRect();
    return box.bottom > 0 && box.top < innerHeight;
  });
  const focused = visible.find((file) => file.contains(document.activeElement));
  if (focused) return files.indexOf(focused) + step;
  return visible[0] ? files.indexOf(visible[0]) : 0;
}
