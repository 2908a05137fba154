// Loading a game or a position. A file goes to the server as bytes, so the server detects its encoding.

import * as api from "../api.js";
import { byId, find, onClick, sentence, sentences, setText } from "../dom.js";
import { fromPdn, fromRecord } from "../games.js";
import { dialog, mayLeave } from "./dialogs.js";
import { FileGames } from "./file-games.js";

/** @import { Session } from "../session.js" */
/** @import { Imported, SavedGame } from "../types.js" */

/** @type {(session: Session, imported: Imported) => SavedGame} */
function gameOf({ settings }, { game, turn = "black", source, variant = "", faults, warnings }) {
  if (source) return { ...fromPdn(source.pdn, variant, settings), notice: sentences([...faults, ...warnings]) };
  // A problem is for the user to solve, so they get the side to move.
  const mode = settings.mode === "people" ? "people" : "computer";
  return { ...fromRecord(game, { ...settings, mode, side: turn }), origin: "position" };
}

/** @param {Session} session */
export function attachLoad(session) {
  const [text, file] = [find("#load-text", HTMLTextAreaElement), find("#load-file", HTMLInputElement)];
  const fileGames = new FileGames((index) => attempt((signal) => loadFromFile(index, signal)));
  let controller = new AbortController();
  /** The game of that file that is on the board. */
  let idFromFile = "";

  /** @type {(problem: string) => void} */
  const explain = (problem) => (dialog("load").open ? setText("load-problem", problem) : session.refuse(problem, []));

  /** @type {(step: (signal: AbortSignal) => Promise<void>) => Promise<void>} */
  async function attempt(step) {
    controller.abort();
    const { signal } = (controller = new AbortController());
    setText("load-problem", "");
    setText("load-progress", "Reading…");
    try {
      await step(signal);
    } catch (error) {
      const reason =
        error instanceof api.Refusal ? error.message : "that could not be read, or Crownhead does not answer";
      if (!signal.aborted) explain(sentence(reason));
    }
    if (controller.signal === signal) setText("load-progress", "");
  }

  /** @type {(imported: Imported, dropped: SavedGame["origin"]) => Promise<boolean>} */
  async function put(imported, dropped) {
    if (imported.refusal) explain(sentence(imported.refusal));
    if (imported.refusal || !(await mayLeave(session, "load the other", "Load"))) return false;
    dialog("load").close();
    session.open(gameOf(session, imported), "", dropped);
    return true;
  }

  /** @type {(index: number, signal: AbortSignal) => Promise<void>} */
  async function loadFromFile(index, signal) {
    const imported = await api.importFile(fileGames.contents ?? new Blob(), session.game.variant, index, signal);
    // Games that were only looked at would otherwise fill the list of games.
    const isLoaded = await put(imported, session.game.id === idFromFile ? "file" : "start");
    if (isLoaded) idFromFile = session.game.id;
    if (isLoaded || imported.refusal) fileGames.moveTo(index);
  }

  /** @type {(given: Blob, signal: AbortSignal) => Promise<void>} */
  async function loadNew(given, signal) {
    const imported = await api.importFile(given, session.game.variant, 0, signal);
    if (imported.titles.length <= 1 || !imported.hasPlayableGame) return void (await put(imported, "start"));
    // A copy, since a file can change on its disk.
    const contents = new Blob([await given.arrayBuffer()]);
    signal.throwIfAborted();
    text.value = file.value = idFromFile = "";
    fileGames.offer(contents, imported.titles);
    setText("load-problem", sentences(imported.warnings));
  }

  /** @type {(signal: AbortSignal) => Promise<void>} */
  async function load(signal) {
    const given = file.files?.[0] ?? (text.value || !fileGames.contents ? new Blob([text.value]) : null);
    if (given) return loadNew(given, signal);
    return fileGames.chosen === null ? explain("No game has those words.") : loadFromFile(fileGames.chosen, signal);
  }

  onClick("open-load", () => {
    text.value = file.value = "";
    setText("load-problem", "");
    dialog("load").showModal();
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
