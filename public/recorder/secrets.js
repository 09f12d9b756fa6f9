// Knows the fields whose content must never leave the page.
import { inside } from "./page.js";

/** What marks a field as secret, anywhere in its names or as a whole word. An imported recording is held to the same. */
const PARTS = "passw|passphrase|passcode|pwd|kennw|secret|mot de passe|contrase|wachtwoord|one-time-code";
const WORDS = "pass|pw|pin|otp|token|senha";
const SECRET = new RegExp(`${PARTS}|(?<![\\p{L}\\p{N}])(${WORDS})(?![\\p{L}\\p{N}])`, "iu");

/** @type {WeakSet<Node>} */
const once = new WeakSet();

/** Remembers password fields, so that "Show password" does not make ordinary ones of them. */
export function watchSecrets() {
  inside(document).forEach(isSecret);
  const note = (/** @type {MutationRecord[]} */ changes) => changes.forEach((change) => change.oldValue === "password" && once.add(change.target));
  new MutationObserver(note).observe(document, { subtree: true, attributeFilter: ["type"], attributeOldValue: true });
}

/** @param {Element} element */
export function isSecret(element) {
  if (!(element instanceof HTMLInputElement)) return false;
  const masked = element.type === "password" || !["", "none"].includes(getComputedStyle(element).getPropertyValue("-webkit-text-security"));
  const labels = [...(element.labels ?? [])].map((label) => label.textContent);
  const names = [element.getAttribute("autocomplete"), element.getAttribute("aria-label"), element.name, element.id, ...labels];
  const named = !["checkbox", "radio", "button", "submit"].includes(element.type) && SECRET.test(names.join(" "));
  if (masked || named) once.add(element);
  return once.has(element);
}
