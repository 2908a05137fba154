// What all dialogs share, the question that guards a game, and the rules.

import { byId, find, make, onClick, setText } from "../dom.js";

/** @import { Session } from "../session.js" */

/** @type {(id: string) => HTMLDialogElement} */
export const dialog = (id) => find(`#${id}`, HTMLDialogElement);

/** @type {(id: string) => void} A dialog keeps its scroll position while it is closed, so that is reset. */
export function openDialog(id) {
  dialog(id).showModal();
  dialog(id).scrollTop = 0;
}

/**
 * @param {string} question
 * @param {string} yes
 * @param {string} [other] A second choice.
 * @returns {Promise<"yes" | "other" | "">} Nothing, if it is cancelled.
 */
export function confirmed(question, yes, other = "") {
  const box = dialog("confirm");
  setText("confirm-title", question);
  setText("confirm-yes", yes);
  setText("confirm-other", other);
  byId("confirm-other").hidden = !other;
  box.returnValue = "";
  box.showModal();
  const answer = () => /** @type {"yes" | "other" | ""} */ (box.returnValue);
  return new Promise((resolve) => box.addEventListener("close", () => resolve(answer()), { once: true }));
}

/**
 * @param {Session} session
 * @param {string} instead
 * @param {string} yes
 * @returns {Promise<boolean>} It asks only about a game that the user is in the middle of.
 */
export const mayLeave = async ({ game }, instead, yes) =>
  !game.isEdited ||
  game.isOver ||
  Boolean(await confirmed(`Leave this game and ${instead}? It stays under Games.`, yes));

/** @param {Session} session */
export function attachDialogs(session) {
  for (const button of document.querySelectorAll("[data-closes]"))
    button.addEventListener("click", () => button.closest("dialog")?.close());
  onClick("confirm-yes", () => dialog("confirm").close("yes"));
  onClick("confirm-other", () => dialog("confirm").close("other"));
  onClick("open-rules", () => {
    const { title, rules } = session.variant;
    const list = (/** @type {string[]} */ sentences) =>
      make("ul", "", ...sentences.map((sentence) => make("li", "", sentence)));
    setText("rules-title", title);
    byId("rules-text").replaceChildren(
      ...rules.flatMap(({ heading, sentences }) => [make("h3", "", heading), list(sentences)]),
    );
    openDialog("rules");
  });
}
