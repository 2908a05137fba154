// What all dialogs share, the question that guards a game, and the rules.

import { byId, find, make, onClick, setText } from "../dom.js";

/** @import { Session } from "../session.js" */

/** @type {(id: string) => HTMLDialogElement} */
export const dialog = (id) => find(`#${id}`, HTMLDialogElement);

/**
 * @param {string} question
 * @param {string} yes
 * @returns {Promise<boolean>}
 */
export function confirmed(question, yes) {
  const box = dialog("confirm");
  setText("confirm-title", question);
  setText("confirm-yes", yes);
  box.returnValue = "";
  box.showModal();
  return new Promise((resolve) =>
    box.addEventListener("close", () => resolve(box.returnValue === "yes"), { once: true }),
  );
}

/** @param {Session} session */
export function attachDialogs(session) {
  for (const button of document.querySelectorAll("[data-closes]"))
    button.addEventListener("click", () => button.closest("dialog")?.close());
  onClick("confirm-yes", () => dialog("confirm").close("yes"));
  onClick("open-rules", () => {
    const { title, rules } = session.variant;
    const list = (/** @type {string[]} */ sentences) =>
      make("ul", "", ...sentences.map((sentence) => make("li", "", sentence)));
    setText("rules-title", title);
    byId("rules-text").replaceChildren(
      ...rules.flatMap(({ heading, sentences }) => [make("h3", "", heading), list(sentences)]),
    );
    dialog("rules").showModal();
  });
}
