// The saved game of version 1, which held one game and the settings under one key.

import * as api from "./api.js";
import { fromRecord } from "./games.js";
import { described, playerTags } from "./seats.js";
import * as storage from "./storage.js";

/** @import { SavedGame, Setup } from "./types.js" */

const KEY = "crownhead";
const SETTINGS = "mode side level wantsRegicide showsMoves showsNumbers showsAnalysis theme launch".split(" ");

/** @type {(text: string, setup: Setup) => { game: SavedGame, settings: object } | null} */
function parse(text, setup) {
  try {
    const old = { ...storage.readSettings(setup), launch: "", ...JSON.parse(text) };
    if (old.version !== 1 || !storage.hasSeats(old, setup)) return null;
    const game = fromRecord(old.game, old);
    Object.assign(game, {
      edit: { ...game.edit, ply: old.ply ?? old.game.moves.length },
      ...(old.source && { pdn: old.source.pdn, origin: "file" }),
      resigned: old.game.resigned ?? null,
      seed: old.seed ?? game.seed,
      isPaused: Boolean(old.isPaused),
      isFlipped: Boolean(old.isFlipped),
      isEdited: true,
    });
    return { game, settings: Object.fromEntries(SETTINGS.map((name) => [name, old[name]])) };
  } catch {
    return null;
  }
}

/**
 * Stores it in today's form. The old key goes only when the browser has taken the new one.
 * @param {Setup} setup
 * @returns {Promise<string>} What to tell the player.
 */
export async function migrate(setup) {
  const text = storage.readText(KEY);
  if (text === null) return "";
  const old = parse(text, setup);
  const unlessRefused = (/** @type {unknown} */ error) => (error instanceof api.Refusal ? null : Promise.reject(error));
  const view = old && (await api.tree(old.game, playerTags(old.game)).catch(unlessRefused));
  if (!old || !view) {
    if (storage.writeText(`${KEY}-unreadable`, text)) storage.removeText(KEY);
    return `The saved game could not be read. The browser keeps a copy as "${KEY}-unreadable".`;
  }
  storage.writeSettings(old.settings);
  if (storage.writeGame({ ...old.game, ...described(old.game, view, setup) })) storage.removeText(KEY);
  return "";
}
