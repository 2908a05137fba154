// Undo, redo, hint, flip and resign, and the keys for them.

import { byId, capitalised, enable, onClick } from "../dom.js";
import { confirmed } from "./dialogs.js";

/** @import { Session } from "../session.js" */

/** @type {Record<string, string>} The button that each key presses. */
const SHORTCUTS = { u: "undo", r: "redo", h: "hint", f: "flip", arrowleft: "back", arrowright: "next" };

/**
 * Undo and redo stop where a person is to move, so against the computer they go two plies.
 * @param {Session} session
 * @returns {number[]}
 */
function stops(session) {
  const { game, mode } = session.state;
  const plies = [...game.moves.keys()].filter((ply) => mode === "watch" || session.isPerson(session.sideAfter(ply)));
  return [...plies, game.moves.length];
}

/** @param {Session} session */
function undo(session) {
  const { entry, state } = session;
  if (entry.isMidCapture) entry.takeBackLeg();
  else if (state.game.resigned && session.isAtEnd) session.change({ game: { ...state.game, resigned: null } });
  else session.goTo(stops(session).findLast((ply) => ply < state.ply) ?? state.ply);
}

/** @param {Session} session */
async function resign(session) {
  const { state } = session;
  const loser = state.mode === "computer" ? state.side : session.sideAfter(state.game.moves.length);
  if (!(await confirmed(`Resign for ${capitalised(loser)}?`, "Resign")) || session.view?.ending) return;
  session.change({ game: { ...state.game, resigned: loser }, ply: state.game.moves.length });
}

/** @param {Session} session */
export function attachTools(session) {
  const { state, entry } = session;
  onClick("undo", () => undo(session));
  onClick("redo", () => session.goTo(stops(session).find((ply) => ply > state.ply) ?? state.ply));
  onClick("hint", () => session.askForHint());
  onClick("flip", () => session.flip());
  onClick("resign", () => resign(session));

  session.addEventListener("change", () => {
    const hasMoved = stops(session).some((ply) => ply < state.ply);
    enable("undo", hasMoved || entry.isMidCapture || (state.game.resigned !== null && session.isAtEnd));
    enable("redo", !session.isAtEnd);
    enable("hint", session.awaitsPerson);
    enable("resign", state.mode !== "watch" && session.view?.ending === null);
  });

  // A setting that was clicked keeps the focus, but only one that was tabbed to keeps the keys.
  let isTabbing = true;
  document.addEventListener("pointerdown", () => (isTabbing = false));
  document.addEventListener("keydown", (event) => {
    isTabbing ||= event.key === "Tab";
    const owners = isTabbing ? "dialog, select, input:not([role=switch])" : "dialog";
    const isTyping = event.target instanceof Element && event.target.closest(owners);
    if (isTyping || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    const button = SHORTCUTS[event.key.toLowerCase()];
    if (button) byId(button).click();
    else if (event.key === "Escape" && entry.legs) entry.letGo();
    else if (event.key === "Backspace" && entry.legs) entry.takeBackLeg();
    else return;
    event.preventDefault();
  });
}
