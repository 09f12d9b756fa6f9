// The page as Playwright sees it: its elements, open shadow trees included, their text, and what is visible.

/** The tag of the recorder's own panel, which is no part of the page. */
export const PANEL = "casewright-recorder";

/** @param {string} text */
export function tidy(text) {
  return text.replace(/[\u200b\u00ad]/g, "").trim().replace(/\s+/g, " ");
}

/** @type {(element: Element) => Element | null} */
export function parentOf(element) {
  return element.parentElement ?? (element.parentNode instanceof ShadowRoot ? element.parentNode.host : null);
}

/** @type {(element: Element | null) => Element[]} The element, then those around it. */
export function lineage(element) {
  const all = [];
  for (let at = element; at; at = parentOf(at)) all.push(at);
  return all;
}

/** @type {(root: Element | Document | ShadowRoot, all?: Element[]) => Element[]} */
export function inside(root, all = []) {
  const own = [...root.querySelectorAll("*")].filter((element) => element.localName !== PANEL);
  for (const element of own) all.push(element);
  for (const host of root instanceof Element ? [root, ...own] : own) if (host.shadowRoot) inside(host.shadowRoot, all);
  return all;
}

/** @type {(node: Node) => string} */
function rawText(node) {
  if (node instanceof Text) return node.data;
  if (node instanceof HTMLInputElement && ["submit", "button", "reset"].includes(node.type)) return node.value;
  if (node instanceof Element && ["script", "noscript", "style", "head", "title", PANEL].includes(node.localName)) return "";
  const shadow = node instanceof Element && node.shadowRoot ? rawText(node.shadowRoot) : "";
  return [...node.childNodes].map(rawText).join("") + shadow;
}

/** @param {Node} node */
export function textOf(node) {
  return tidy(rawText(node));
}

/** @type {(element: Element) => boolean} */
export function isVisible(element) {
  if (getComputedStyle(element).display === "contents") {
    return [...element.childNodes].some((child) => (child instanceof Element ? isVisible(child) : textOf(child) !== ""));
  }
  const { width, height } = element.getBoundingClientRect();
  return width > 0 && height > 0 && element.checkVisibility({ visibilityProperty: true });
}

/** @param {Element} element */
export function isDisabled(element) {
  const stated = lineage(element).map((each) => each.getAttribute("aria-disabled")).find((value) => value !== null);
  return element.matches(":disabled") || stated === "true";
}

/** @type {(element: Element) => boolean | undefined} Nothing if it cannot be ticked. */
export function isTicked(element) {
  if (element instanceof HTMLInputElement && ["checkbox", "radio"].includes(element.type)) return element.checked;
  return element.hasAttribute("aria-checked") ? element.getAttribute("aria-checked") === "true" : undefined;
}

/** @type {(element: Element) => element is HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} */
export function hasValue(element) {
  return element.matches("textarea, select, input:not([type=checkbox], [type=radio], [type=button], [type=submit], [type=reset], [type=image], [type=file])");
}
