// New games, and the one that a page opens with.

import { sentences } from "./dom.js";
import { seatsNamedBy } from "./seats.js";
import * as storage from "./storage.js";

/** @import { FileGame, GameRecord, SavedGame, Seats, Settings, Setup } from "./types.js" */

/** @type {(variant: string, fen?: string | null) => GameRecord} */
export const withNoMoves = (variant, fen = null) => ({ variant, fen, moves: [] });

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

/**
 * A game of a file is there to be read, so the computer keeps out. One that this page saved gets its players back.
 * @param {FileGame} found
 * @param {string[]} warnings About the file's encoding.
 * @param {Seats} usual
 * @param {Setup} setup
 * @returns {SavedGame}
 */
export function fromFile({ pdn, variant, isVariantInferred, hasFen, players, faults }, warnings, usual, setup) {
  const title = setup.variants.find(({ name }) => name === variant)?.title;
  const doubts = [...(isVariantInferred ? [`no variant is named, so ${title} is a guess`] : []), ...warnings];
  const notice = sentences([...faults, ...doubts, ...(doubts.length > 0 ? ["Load can read it in another way"] : [])]);
  const game = { ...blank(variant, usual), pdn, notice, isPaused: true };
  const seats = seatsNamedBy(players);
  if (!storage.hasSeats(seats, setup)) return { ...game, origin: "file", mode: "people" };
  return { ...game, ...seats, origin: hasFen ? "position" : "start", isEdited: true };
}

/**
 * This tab's game, or else the latest. Each run of `crownhead play` may change its level or start another, once.
 * @param {Setup} setup
 * @param {Settings} settings They are updated.
 * @returns {SavedGame}
 */
export function firstGame(setup, settings) {
  const [{ launch }, games] = [setup, storage.readGames(setup)];
  const saved = games.find(({ id }) => id === storage.idOfTabsGame()) ?? games[0];
  if (settings.launchId === launch.id) return saved ?? fromRecord(launch.game, settings);

  const asked = JSON.stringify([launch.game, launch.side]);
  const isStart = !launch.game.fen && launch.game.moves.length === 0;
  // The same command again, as after a restart, goes on with its game if that is still the one on the board.
  const goesOn = isStart
    ? settings.launch === asked && saved?.variant === launch.game.variant
    : saved?.launch === asked;
  const replacesGame = launch.replacesGame && !goesOn;
  /** @type {Partial<Settings>} */
  const changes = {
    launchId: launch.id,
    launch: launch.replacesGame ? asked : "",
    ...(launch.replacesLevel && { level: launch.level }),
    ...(replacesGame && { mode: "computer", side: launch.side, wantsRegicide: launch.game.variant !== "english" }),
  };
  Object.assign(settings, changes);
  storage.writeSettings(changes);
  if (!saved || replacesGame) return { ...fromRecord(launch.game, settings), launch: asked };
  return launch.replacesLevel ? { ...saved, level: launch.level } : saved;
}
