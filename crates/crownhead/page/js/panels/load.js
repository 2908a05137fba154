// Loading a game or a position. A file goes to the server as bytes, so the server decodes it.

import * as api from "../api.js";
import { byId, find, onClick, sentence, sentences, setText } from "../dom.js";
import { fromFile, fromRecord } from "../games.js";
import { readGames } from "../storage.js";
import { dialog, mayLeave, openDialog } from "./dialogs.js";
import { FileGames } from "./file-games.js";

/** @import { Session } from "../session.js" */
/** @import { GameFile, Imported, SavedGame } from "../types.js" */

/** @type {(error: unknown) => string} */
export const whyUnread = (error) =>
  sentence(error instanceof api.Refusal ? error.message : "that could not be read, or Crownhead does not answer");

/** @type {(file: GameFile) => string} */
export const remarksOn = ({ list, hasMore, warnings }) =>
  sentences([...warnings, ...(hasMore ? [`only the first ${list.length} games of the file are read`] : [])]);

/** @param {Session} session */
export function attachLoad(session) {
  const [text, file] = [find("#load-text", HTMLTextAreaElement), find("#load-file", HTMLInputElement)];
  const fileGames = new FileGames(
    session,
    (index) => attempt(async (signal) => put(await read(index, signal), index)),
    () => attempt(readAgain),
  );
  let controller = new AbortController();
  let remarks = "";
  /** The game that the file last added to Games. If it is only looked at, the next one takes its place there. */
  let addedId = "";

  /** @type {(problem: string) => void} */
  const explain = (problem) => (dialog("load").open ? setText("load-problem", problem) : session.refuse(problem, []));

  /** @type {(step: (signal: AbortSignal) => Promise<unknown>) => Promise<void>} */
  async function attempt(step) {
    controller.abort();
    const { signal } = (controller = new AbortController());
    setText("load-problem", "");
    setText("load-progress", "Reading…");
    await step(signal).catch((error) => signal.aborted || explain(whyUnread(error)));
    if (controller.signal === signal) setText("load-progress", "");
  }

  /** @type {(index: number, signal: AbortSignal) => Promise<Imported>} */
  function read(index, signal) {
    const options = { ...fileGames.options, variant: session.game.variant, index };
    return api.importFile(fileGames.contents ?? new Blob(), options, signal);
  }

  /** @type {(game: SavedGame, dropped?: SavedGame["origin"]) => Promise<boolean>} */
  async function leaveFor(game, dropped) {
    if (game.id !== session.game.id && !(await mayLeave(session, "load the other", "Load"))) return false;
    dialog("load").close();
    session.open(game, "", dropped);
    return true;
  }

  /** @type {(imported: Imported, index: number) => Promise<unknown>} */
  async function put(imported, index) {
    const { settings, setup } = session;
    if ("game" in imported) {
      // A problem is for the user to solve, so they get the side to move.
      const mode = settings.mode === "people" ? "people" : "computer";
      return leaveFor({ ...fromRecord(imported.game, { ...settings, mode, side: imported.turn }), origin: "position" });
    }
    const [[found], stored] = [imported.games, readGames(setup)];
    if (found.refusal) {
      fileGames.moveTo(index);
      fileGames.showPlace(session.game);
      return explain(sentence(`game ${index + 1} cannot be shown: ${found.refusal}`));
    }
    const visited = stored.find(({ id }) => id === fileGames.opened.get(index)?.id);
    const same = stored.find(({ pdn, edit }) => pdn === found.pdn && !edit);
    const kept = visited ?? (same && { ...same, node: 0 });
    const game = kept ? { ...kept, isPaused: true } : fromFile(found, imported.warnings, settings, setup);
    if (!(await leaveFor(game, session.game.id === addedId ? "file" : "start"))) return;
    if (!kept) addedId = game.id;
    fileGames.opened.set(index, game);
    fileGames.moveTo(index);
    fileGames.showPlace(game);
  }

  /** @type {(imported: Imported | null) => void} */
  function offer(imported) {
    const found = imported && "list" in imported ? imported : null;
    fileGames.offer(found?.list ?? []);
    fileGames.showPlace(session.game);
    setText("load-problem", (remarks = found ? remarksOn(found) : ""));
  }

  /** @type {(signal: AbortSignal) => Promise<void>} */
  async function readAgain(signal) {
    try {
      offer(await read(0, signal));
    } catch (error) {
      if (error instanceof api.Refusal) offer(null);
      throw error;
    }
  }

  /** @type {(given: Blob, signal: AbortSignal) => Promise<unknown>} */
  async function loadNew(given, signal) {
    /** @type {(imported: Imported | null) => Promise<void>} */
    const keep = async (imported) => {
      // A copy, since a file can change on its disk.
      const contents = new Blob([await given.arrayBuffer()]);
      signal.throwIfAborted();
      text.value = file.value = addedId = "";
      fileGames.begin(contents, !(given instanceof File));
      offer(imported);
    };
    const imported = await api
      .importFile(given, { variant: session.game.variant, index: 0 }, signal)
      .catch(async (error) => {
        // Another encoding or variant may show its games.
        if (given instanceof File && error.code === "bad-file") await keep(null);
        throw error;
      });
    if ("list" in imported) await keep(imported);
    return "list" in imported && imported.list.length > 1 ? byId("load-search").focus() : put(imported, 0);
  }

  /** @type {(signal: AbortSignal) => Promise<unknown>} */
  async function load(signal) {
    const given = file.files?.[0] ?? (text.value || !fileGames.contents ? new Blob([text.value]) : null);
    if (given) return loadNew(given, signal);
    const index = fileGames.chosen;
    return index === null ? explain("No game has those words.") : put(await read(index, signal), index);
  }

  onClick("open-load", () => {
    text.value = file.value = "";
    setText("load-problem", remarks);
    openDialog("load");
  });
  // The event comes a moment after the dialog has closed, when it may be open again.
  dialog("load").addEventListener("close", () => dialog("load").open || controller.abort());
  text.addEventListener("input", () => {
    file.value = "";
    setText("load-problem", "");
  });
  byId("load-choice").addEventListener("focusin", () => (text.value = file.value = ""));
  file.addEventListener("change", () => file.files?.length && attempt(load));
  onClick("load-confirm", () => attempt(load));
}
