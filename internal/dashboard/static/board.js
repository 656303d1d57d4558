// The board's filters and keys.
import { refresh } from "./live.js";

const form = document.querySelector("form#board-filter");
const search = document.getElementById("search");

/** @param {Event} event */
function applyFilter(event) {
  event.preventDefault();
  if (!(form instanceof HTMLFormElement)) return;
  const query = new URLSearchParams();
  for (const [name, value] of new FormData(form)) if (value) query.append(name, String(value));
  history.replaceState(null, "", query.size ? `?${query}` : location.pathname);
  refresh();
}

/** @type {Record<string, [x: number, y: number] | undefined>} */
const directions = {
  j: [0, 1], ArrowDown: [0, 1],
  k: [0, -1], ArrowUp: [0, -1],
  h: [-1, 0], ArrowLeft: [-1, 0],
  l: [1, 0], ArrowRight: [1, 0],
};

/**
 * Finds the nearest card in a direction, whether cards stand in columns or in a grid.
 *
 * @param {Element} card
 * @param {[number, number]} direction
 */
function neighbour(card, [x, y]) {
  const from = card.getBoundingClientRect();
  let [best, least] = [card, Infinity];
  for (const other of document.querySelectorAll(".board-card")) {
    const to = other.getBoundingClientRect();
    const [dx, dy] = [Math.round(to.left - from.left), Math.round(to.top - from.top)];
    const ahead = x ? dx * x > 0 : dx === 0 && dy * y > 0;
    const distance = Math.abs(dx) * 1000 + Math.abs(dy); // the next column comes before the same height
    if (ahead && distance < least) [best, least] = [other, distance];
  }
  return best;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || !(event.target instanceof Element)) return;
  const card = event.target.closest(".board-card");
  const direction = directions[event.key];
  const typing = event.target.matches("select, #search");
  const enters = typing ? event.target === search && event.key === "ArrowDown" : direction && event.key.length === 1;
  if (event.key === "/" && !typing) {
    search?.focus();
  } else if (direction && (card || enters)) {
    const next = card ? neighbour(card, direction) : document.querySelector(".board-card");
    next?.querySelector("a")?.focus({ preventScroll: true });
    next?.scrollIntoView({ block: "nearest", inline: "nearest" });
  } else {
    return;
  }
  event.preventDefault();
}

form?.addEventListener("input", applyFilter);
form?.addEventListener("submit", applyFilter);
document.addEventListener("keydown", onKey);
