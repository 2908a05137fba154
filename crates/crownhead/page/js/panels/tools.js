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
function stops({ view, state, isPerson }) {
  const plies = (view?.plies ?? []).flatMap(({ side }, ply) => (isPerson(side) || state.mode === "watch" ? [ply] : []));
  return [...plies, state.game.moves.length];
}

/** @param {Session} session */
function undo(session) {
  const { entry, state } = session;
  if (entry.isMidCapture) entry.takeBackLeg();
  else if (state.game.resigned && session.isAtEnd) session.change({ game: { ...state.game, resigned: null } });
  else
    session.goTo(
      stops(session).findLast((ply) => ply < state.ply) ?? (session.activity === "loading" ? state.ply - 1 : state.ply),
    );
}

/** @param {Session} session */
async function resign(session) {
  const { state, view } = session;
  const loser = state.mode === "computer" ? state.side : (view?.turn ?? state.side);
  if (!(await confirmed(`Resign for ${capitalised(loser)}?`, "Resign")) || session.view?.result) return;
  session.change({ game: { ...session.gameSoFar, resigned: loser } });
}

/** @param {Session} session */
export function attachTools(session) {
  const { state, entry } = session;
  onClick("undo", () => undo(session));
  onClick("redo", () => session.goTo(stops(session).find((ply) => ply > state.ply) ?? state.ply));
  onClick("hint", () => session.askForHint());
  onClick("flip", () => session.change({ isFlipped: !state.isFlipped }));
  onClick("resign", () => resign(session));

  session.addEventListener("change", () => {
    const { activity, view } = session;
    const hasMoved = stops(session).some((ply) => ply < state.ply) || (activity === "loading" && state.ply > 0);
    enable("undo", hasMoved || entry.isMidCapture || (state.game.resigned !== null && session.isAtEnd));
    enable("redo", !session.isAtEnd);
    enable("hint", session.awaitsPerson);
    enable("resign", state.mode !== "watch" && view?.result === null);
  });

  document.addEventListener("keydown", (event) => {
    const isTyping =
      event.target instanceof Element && event.target.closest("dialog, select, textarea, input:not([role=switch])");
    if (isTyping || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    const button = SHORTCUTS[event.key.toLowerCase()];
    if (button) byId(button).click();
    else if (event.key === "Escape" && entry.legs) entry.letGo();
    else if (event.key === "Backspace" && entry.legs) entry.takeBackLeg();
    else return;
    event.preventDefault();
  });
}
