// What the board marks: the last move, the piece in hand, a refusal's squares, and the hints.

import { drawArrow } from "../board/arrow.js";

/** @import { Session } from "../session.js" */

/** @param {Session} session */
export function attachMarks(session) {
  session.addEventListener("change", () => {
    const { board, settings, view, entry, capture, hint, awaitsPerson, activity } = session;
    const inHand = entry.legs?.squares ?? [];
    const showsMoves = settings.showsMoves && awaitsPerson;
    const isSettled = activity === "idle" || activity === "thinking";
    const own = Object.keys(view?.pieces ?? {}).filter((square) => view?.pieces[square].side === view?.turn);
    board.element.classList.toggle("shows-numbers", settings.showsNumbers);
    board.element.dataset.activity = activity;
    board.setMarks({
      last: capture?.route.squares.slice(0, capture.legs + 1) ?? (isSettled ? (view?.last?.squares ?? []) : []),
      trail: inHand.slice(0, -1),
      selected: inHand.slice(-1),
      fault: session.refusal.squares,
      movable: showsMoves && !entry.isMidCapture ? Object.keys(view?.destinations ?? {}) : [],
      destination: showsMoves ? (entry.legs?.next ?? []) : [],
      "can-lift": awaitsPerson ? (entry.isMidCapture ? inHand.slice(-1) : own) : [],
    });
    drawArrow(board, hint && hint !== "asked" ? hint.squares : []);
  });
}
