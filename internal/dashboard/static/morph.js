/**
 * Makes an element like a fresh copy of it by changing only what differs, so
 * that focus, scroll, selection, typed text and open details stay as they are.
 * Children are matched by id, or else by position. An element with data-keep is
 * left alone for as long as the fresh page has one with its id.
 *
 * @param {Element} old
 * @param {Element} fresh
 */
export function morph(old, fresh) {
  if (old.hasAttribute("data-keep") || old.isEqualNode(fresh)) return;
  copyAttributes(old, fresh);

  const wanted = new Set([...fresh.children].map(idOf));
  const byId = new Map([...old.children].filter(idOf).map((child) => [idOf(child), child]));
  for (const [id, child] of byId) if (!wanted.has(id)) child.remove();

  let next = old.firstChild;
  for (const child of [...fresh.childNodes]) {
    const match = idOf(child) ? byId.get(idOf(child)) : next && !idOf(next) ? next : undefined;
    if (match?.nodeName !== child.nodeName) {
      old.insertBefore(child, next);
      continue;
    }
    // Moving the match past these instead would lose its scroll position.
    while (next && next !== match && !idOf(next)) next = drop(next);
    if (match === next) next = match.nextSibling;
    else old.insertBefore(match, next);
    if (match instanceof Element && child instanceof Element) morph(match, child);
    else if (match.nodeValue !== child.nodeValue) match.nodeValue = child.nodeValue;
  }
  while (next) next = drop(next);
}

/**
 * @param {ChildNode} node
 * @returns {ChildNode | null} the one that followed it
 */
function drop(node) {
  const following = node.nextSibling;
  node.remove();
  return following;
}

/** @param {Node} node */
function idOf(node) {
  // A form's id property would be its field named "id".
  return (node instanceof Element && node.getAttribute("id")) || "";
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function copyAttributes(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (name === "open") continue; // the reader opened or closed it
    const value = fresh.getAttribute(name);
    if (value === null) old.removeAttribute(name);
    else if (value !== old.getAttribute(name)) old.setAttribute(name, value);
  }
}
