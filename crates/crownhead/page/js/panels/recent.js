// The list of stored games, which can be saved as one file and loaded back.

import * as api from "../api.js";
import { byId, counted, download, enable, find, make, onClick, sentences, setText } from "../dom.js";
import { fromFile } from "../games.js";
import { described } from "../seats.js";
import { addGame, readGames, removeGame } from "../storage.js";
import { confirmed, dialog, openDialog } from "./dialogs.js";
import { remarksOn, whyUnread } from "./load.js";

/** @import { Session } from "../session.js" */
/** @import { SavedGame } from "../types.js" */

/** @type {(session: Session, game: SavedGame) => HTMLElement} */
function row(session, game) {
  const time = new Date(game.savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const isOpen = game.id === session.game.id;
  const isEdited = game.origin === "file" && game.isEdited;
  const details = [game.occasion, isEdited && "edited", isOpen ? "on the board" : `opened ${time}`].filter(Boolean);
  const open = make("button", "quiet", game.summary || "A new game", make("small", "", details.join(" · ")));
  open.addEventListener("click", () => {
    dialog("games").close();
    // Another tab may have played on since the list was made.
    session.open({ ...(readGames(session.setup).find(({ id }) => id === game.id) ?? game), isPaused: true });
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

/** @type {(session: Session) => SavedGame[]} The oldest first. A new game in which the user has not moved is left out. */
const worthSaving = ({ setup }) =>
  readGames(setup)
    .filter(({ pdn, origin, isEdited }) => pdn && (isEdited || origin !== "start"))
    .reverse();

/** @param {Session} session */
function show(session) {
  byId("game-list").replaceChildren(...readGames(session.setup).map((game) => row(session, game)));
  enable("save-all", worthSaving(session).length > 0);
}

/** @type {(session: Session, file: File) => Promise<string>} Adds the games that are not here yet, and says how it went. */
async function loadAll({ game, settings, setup }, file) {
  const imported = await api.importFile(file, { variant: game.variant });
  if (!("games" in imported)) return "That is a position. Open it with Load.";
  const here = new Set(readGames(setup).map(({ pdn }) => pdn));
  const refused = imported.games.filter(({ refusal }) => refusal);
  const missing = imported.games.filter(({ pdn, refusal }) => !refusal && !here.has(pdn));
  if (missing.length > 0 && !(await confirmed(`Add ${counted(missing.length, "game")} to this list?`, "Add")))
    return "";
  let added = 0;
  for (const found of missing) {
    setText("games-note", `Adding game ${added + 1} of ${missing.length}…`);
    const loaded = fromFile(found, imported.warnings, settings, setup);
    if (!addGame({ ...loaded, ...described(loaded, await api.tree(loaded, []), setup) })) break;
    added += 1;
  }
  const notes = [`added ${added} of the file's ${counted(imported.games.length, "game")}`];
  const known = imported.games.length - refused.length - missing.length;
  if (known > 0) notes.push(`the list already has ${known}`);
  if (added < missing.length) notes.push("the browser's storage is full or blocked");
  if (refused.length > 0) notes.push(`${refused.length} cannot be shown, the first because ${refused[0].refusal}`);
  return `${sentences(notes)} ${remarksOn(imported)}`.trim();
}

/** @param {Session} session */
export function attachRecent(session) {
  const input = find("#load-all-file", HTMLInputElement);
  setText("games-address", location.origin);
  onClick("open-games", () => {
    show(session);
    setText("games-note", "");
    openDialog("games");
  });
  onClick("save-all", () =>
    download(
      "crownhead-games.pdn",
      worthSaving(session)
        .map(({ pdn }) => pdn)
        .join("\n"),
    ),
  );
  onClick("load-all", () => input.click());
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    if (!file) return;
    const note = await loadAll(session, file).catch(whyUnread);
    input.value = "";
    // The game on the board stays the latest.
    session.adjust({});
    show(session);
    setText("games-note", note);
  });
}
