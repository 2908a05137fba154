// The list of stored games.

import { byId, make, onClick } from "../dom.js";
import { readGames, removeGame } from "../storage.js";
import { confirmed, dialog } from "./dialogs.js";

/** @import { Session } from "../session.js" */
/** @import { SavedGame } from "../types.js" */

/** @type {(session: Session, game: SavedGame) => HTMLElement} */
function row(session, game) {
  const time = new Date(game.savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const isOpen = game.id === session.game.id;
  const open = make("button", "quiet", game.summary || "A new game", make("small", "", isOpen ? "On the board" : time));
  open.addEventListener("click", () => {
    dialog("games").close();
    // Another tab may have played on since the list was made.
    session.open(readGames(session.setup).find(({ id }) => id === game.id) ?? game);
  });
  if (isOpen) return make("li", "", Object.assign(open, { ariaCurrent: "true" }));
  const remove = Object.assign(make("button", "quiet", "Delete"), { ariaLabel: `Delete ${game.summary}` });
  remove.addEventListener("click", async () => {
    if (!(await confirmed("Delete this game for good?", "Delete"))) return;
    removeGame(game.id);
    // There may be room for this one now.
    session.adjust({});
    show(session);
    byId("games-title").focus();
  });
  return make("li", "", open, remove);
}

/** @type {(session: Session) => void} */
const show = (session) =>
  byId("game-list").replaceChildren(...readGames(session.setup).map((game) => row(session, game)));

/** @param {Session} session */
export function attachRecent(session) {
  onClick("open-games", () => {
    show(session);
    dialog("games").showModal();
  });
}
