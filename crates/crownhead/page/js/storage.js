// Games and settings, kept in the browser. docs/formats.md describes the format.

/** @import { SavedGame, Settings, Setup } from "./types.js" */

const VERSION = 2;
const SETTINGS = "crownhead-settings";
const GAME = "crownhead-game-";
/** In session storage, which each tab has to itself. */
const TABS_GAME = "crownhead-tab";

/** @type {Map<string, string>} What the browser would not take, kept while the page is open. */
const refused = new Map();
/** @type {Map<string, string>} The moves of each game, as this tab last read or wrote them. */
const known = new Map();

/**
 * A browser that blocks storage throws at any use of it.
 * @template T
 * @param {() => T} use
 * @returns {T | undefined}
 */
function unlessBlocked(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @type {(key: string) => string | null} */
export const readText = (key) => refused.get(key) ?? unlessBlocked(() => localStorage.getItem(key)) ?? null;

/** @type {(key: string, text: string) => boolean} Whether the browser took it. */
export function writeText(key, text) {
  const isKept = unlessBlocked(() => (localStorage.setItem(key, text), true)) ?? false;
  if (isKept) refused.delete(key);
  else refused.set(key, text);
  return isKept;
}

/** @type {(key: string) => void} */
export function removeText(key) {
  refused.delete(key);
  unlessBlocked(() => localStorage.removeItem(key));
}

/** @type {(key: string) => any} */
function read(key) {
  const { version, ...value } = unlessBlocked(() => JSON.parse(readText(key) ?? "")) ?? {};
  return version === VERSION ? value : null;
}

/** @type {(key: string, value: object) => boolean} */
const write = (key, value) => writeText(key, JSON.stringify({ version: VERSION, ...value }));

/** @type {(seats: Partial<Settings>, setup: Setup) => boolean} */
export const hasSeats = ({ mode = "", side = "", level = 0 }, { levels }) =>
  ["computer", "people", "watch"].includes(mode) &&
  ["black", "white"].includes(side) &&
  Number.isInteger(level) &&
  level >= 1 &&
  level <= levels;

/** @type {(setup: Setup) => Settings} */
export function readSettings(setup) {
  const { game, side, level } = setup.launch;
  const seats = { mode: "computer", side, level };
  const shown = { showsMoves: false, showsNumbers: true, showsAnalysis: false, theme: null };
  const settings = { ...seats, ...shown, wantsRegicide: game.variant !== "english", launch: "", ...read(SETTINGS) };
  return hasSeats(settings, setup) ? settings : { ...settings, ...seats };
}

/** @type {(changes: Partial<Settings>) => boolean} Only the changes, so that another tab's stay. */
export const writeSettings = (changes) => write(SETTINGS, { ...read(SETTINGS), ...changes });

/** @type {(game: SavedGame) => string} */
const movesOf = ({ pdn, edit }) => JSON.stringify([pdn, edit]);

/** @type {() => string} */
export const newId = () => crypto.randomUUID();

/** @type {(setup: Setup) => SavedGame[]} The latest first. One that cannot be read stays under its key. */
export function readGames(setup) {
  const keys = new Set([...(unlessBlocked(() => Object.keys(localStorage)) ?? []), ...refused.keys()]);
  const games = [...keys].filter((key) => key.startsWith(GAME)).map(read);
  return games
    .filter((game) => game && hasSeats(game, setup) && setup.variants.some(({ name }) => name === game.variant))
    .sort((one, other) => other.savedAt - one.savedAt);
}

/** @type {() => string | null | undefined} */
export const idOfTabsGame = () => unlessBlocked(() => sessionStorage.getItem(TABS_GAME));

/** @type {(game: SavedGame) => void} Call it when a game is opened, before it is written. */
export const noteOpened = (game) => void known.set(game.id, movesOf(game));

/** @type {(id: string) => SavedGame | null} The game, if another tab has changed its moves. */
function changedElsewhere(id) {
  const stored = read(GAME + id);
  return stored && movesOf(stored) !== known.get(id) ? stored : null;
}

/**
 * It never overwrites another tab's moves: where both have moved, this game gets a new id.
 * @param {SavedGame} game
 * @returns {boolean} Whether a reload will find it.
 */
export function writeGame(game) {
  const other = changedElsewhere(game.id);
  const hasMoved = movesOf(game) !== known.get(game.id);
  if (other && hasMoved && movesOf(other) !== movesOf(game)) game.id = newId();
  unlessBlocked(() => sessionStorage.setItem(TABS_GAME, game.id));
  if (other && !hasMoved) return true;
  noteOpened(game);
  return write(GAME + game.id, { ...game, savedAt: Date.now() });
}

/** @type {(game: SavedGame) => boolean} Stores a game that is not on the board, if the browser will take it. */
export function addGame(game) {
  const isKept = write(GAME + game.id, { ...game, savedAt: Date.now() });
  if (!isKept) removeGame(game.id);
  return isKept;
}

/** @type {(id: string) => void} */
export const removeGame = (id) => removeText(GAME + id);

/** @type {(id: string) => void} */
export function removeGameUnlessChanged(id) {
  if (!changedElsewhere(id)) removeGame(id);
}
