// Each move's result in the endgame tables, where they have the position.

import * as api from "../api.js";
import { byId, make, sentence } from "../dom.js";

/** @import { Session } from "../session.js" */
/** @import { MoveValue } from "../types.js" */

/** @type {(move: MoveValue) => HTMLElement} */
function row({ text, result, plies, isProved }) {
  const verb = { win: "wins", draw: "draws", loss: "loses" }[result];
  const distance = plies === null ? "" : ` in ${Math.ceil(plies / 2)}`;
  return make("li", "", make("b", "", text), `${verb}${distance}${isProved ? "" : ", unless a count runs out"}`);
}

/** @type {(rows: HTMLElement[]) => void} */
function show(rows) {
  byId("tables").hidden = rows.length === 0;
  byId("move-values").replaceChildren(...rows);
}

/** @param {Session} session */
export function attachTables(session) {
  if (!session.setup.hasTables) return;
  let controller = new AbortController();

  session.addEventListener("position", () => {
    const { view, activity } = session;
    controller.abort();
    controller = new AbortController();
    // The card keeps its place until the answer comes, so that the page does not jump.
    byId("move-values").replaceChildren();
    if (!view || (activity !== "idle" && activity !== "thinking")) return;
    if (view.result) return show([]);
    const signal = AbortSignal.any([controller.signal, session.signal]);
    api.tables(session.gameSoFar, signal).then(
      (moves) => signal.aborted || show(moves.map(row)),
      (error) =>
        signal.aborted || show([make("li", "", error instanceof api.Refusal ? sentence(error.message) : "No answer")]),
    );
  });
}
