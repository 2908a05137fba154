// Small helpers. Text only ever enters the page as text, never as markup.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(selector, kind) {
  const element = document.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`the page has no ${selector}`);
  return element;
}

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => find(`#${id}`, HTMLElement);

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * Leaves equal text alone, so that a screen reader does not say it again. No line breaks at a move's dash.
 * @type {(id: string, text: string) => void}
 */
export function setText(id, text) {
  if (byId(id).textContent === text) return;
  const parts = text.split(/(\b[a-l]?\d{1,2}-[a-l]?\d{1,2}\b)/);
  byId(id).replaceChildren(...parts.map((part, index) => (index % 2 ? make("span", "unbroken", part) : part)));
}

/**
 * A button that is off keeps the keyboard's focus, which a disabled one would lose.
 * @type {(id: string, isOn: boolean) => void}
 */
export const enable = (id, isOn) => byId(id).setAttribute("aria-disabled", String(!isOn));

/** @type {(id: string, act: () => unknown) => void} */
export const onClick = (id, act) =>
  byId(id).addEventListener("click", () => byId(id).getAttribute("aria-disabled") === "true" || act());

/** @type {(text: string) => string} */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(text: string) => string} */
export const sentence = (text) => `${capitalised(text)}.`;

/** @type {(messages: string[]) => string} */
export const sentences = (messages) => messages.map(sentence).join(" ");

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(name: string, text: string) => void} */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
