// New games, and the one that a page opens with.

import * as storage from "./storage.js";

/** @import { GameRecord, SavedGame, Seats, Settings, Setup } from "./types.js" */

/** @type {(variant: string, fen?: string | null) => GameRecord} */
export const withNoMoves = (variant, fen = null) => ({ variant, fen, moves: [], resigned: null });

/** @type {(variant: string, seats: Seats) => SavedGame} */
const blank = (variant, { mode, side, level }) => ({
  id: storage.newId(),
  variant,
  pdn: null,
  node: 0,
  edit: null,
  resigned: null,
  mode,
  side,
  level,
  origin: "start",
  isEdited: false,
  isOver: false,
  isPaused: false,
  isFlipped: false,
  notice: "",
  summary: "",
  savedAt: 0,
  seed: Math.floor(Math.random() * 2 ** 32),
});

/** @type {(record: GameRecord, seats: Seats) => SavedGame} */
export const fromRecord = (record, seats) => ({
  ...blank(record.variant, seats),
  edit: { kind: "follow", game: record, ply: record.moves.length },
  origin: record.fen || record.moves.length > 0 ? "position" : "start",
});

/** @type {(pdn: string, variant: string, seats: Seats) => SavedGame} It is there to be read, so the computer keeps out. */
export const fromPdn = (pdn, variant, seats) => ({ ...blank(variant, seats), pdn, origin: "file", mode: "people" });

/**
 * This tab's game, or else the latest. New options on the command line change the level or start another, once.
 * @param {Setup} setup
 * @param {Settings} settings They are updated.
 * @returns {SavedGame}
 */
export function firstGame(setup, settings) {
  const [{ launch }, games] = [setup, storage.readGames(setup)];
  const saved = games.find(({ id }) => id === storage.idOfTabsGame()) ?? games[0];
  const isNew = settings.launch !== JSON.stringify(launch);
  const [replacesGame, replacesLevel] = [isNew && launch.replacesGame, isNew && launch.replacesLevel];
  /** @type {Partial<Settings>} */
  const changes = {
    launch: JSON.stringify(launch),
    ...(replacesLevel && { level: launch.level }),
    ...(replacesGame && { mode: "computer", side: launch.side, wantsRegicide: launch.game.variant !== "english" }),
  };
  Object.assign(settings, changes);
  storage.writeSettings(changes);
  if (!saved || replacesGame) return fromRecord(launch.game, settings);
  return replacesLevel && !saved.isOver ? { ...saved, level: launch.level } : saved;
}
