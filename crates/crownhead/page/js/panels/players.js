// The names above and below the board.

import { byId, capitalised, make } from "../dom.js";

/** @import { Session } from "../session.js" */
/** @import { Side } from "../types.js" */

/** @type {(session: Session, side: Side) => string} */
export function playerName({ state, isPerson }, side) {
  if (!isPerson(side)) return `Crownhead, level ${state.level}`;
  const tagged = state.source?.tags.find(([name]) => name.toLowerCase() === side)?.[1].trim();
  return state.mode === "computer" ? "You" : tagged || capitalised(side);
}

/** @param {Session} session */
export function attachPlayers(session) {
  /** @type {(id: string, side: Side) => void} */
  const show = (id, side) => {
    const { view } = session;
    const count = Object.values(view?.pieces ?? {}).filter((piece) => piece.side === side).length;
    const chip = Object.assign(make("span", `chip ${side}`), { role: "img", ariaLabel: side });
    byId(id).replaceChildren(
      chip,
      make("span", "name", playerName(session, side)),
      make("span", "count", `${count} ${count === 1 ? "piece" : "pieces"}`),
    );
    byId(id).classList.toggle("to-move", view?.turn === side && !view.result);
  };
  session.addEventListener("change", () => {
    show("player-bottom", session.nearSide);
    show("player-top", session.nearSide === "black" ? "white" : "black");
  });
}
