// The names above and below the board.

import { byId, counted, make } from "../dom.js";
import { opponent, playerName } from "../seats.js";

/** @import { Session } from "../session.js" */
/** @import { Side } from "../types.js" */

/** @param {Session} session */
export function attachPlayers(session) {
  /** @type {(id: string, side: Side) => void} */
  const show = (id, side) => {
    const { view } = session;
    const count = Object.values(view?.pieces ?? {}).filter((piece) => piece.side === side).length;
    const chip = Object.assign(make("span", `chip ${side}`), { role: "img", ariaLabel: side });
    byId(id).replaceChildren(
      chip,
      make("span", "name", playerName(session.game, view, side)),
      make("span", "count", counted(count, "piece")),
    );
    byId(id).classList.toggle("to-move", view?.turn === side && !view.result);
  };
  session.addEventListener("change", () => {
    show("player-bottom", session.nearSide);
    show("player-top", opponent(session.nearSide));
  });
}
