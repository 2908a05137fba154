// The game and the settings, kept in the browser. docs/formats.md describes the format.

/** @import { Setup, State } from "./types.js" */

const KEY = "crownhead";
const VERSION = 1;

/** @type {string | null} What was saved when the page was opened. */
let found = null;

/** @type {() => number} */
export const newSeed = () => Math.floor(Math.random() * 2 ** 32);

/** @type {(setup: Setup) => State} */
const fresh = ({ launch }) => ({
  game: launch.game,
  ply: launch.game.moves.length,
  source: null,
  seed: newSeed(),
  mode: "computer",
  side: launch.side,
  level: launch.level,
  wantsRegicide: launch.game.variant !== "english",
  isPaused: false,
  isFlipped: false,
  showsMoves: false,
  showsNumbers: true,
  showsAnalysis: false,
  theme: null,
  launch: JSON.stringify(launch),
});

/** @type {(state: State, setup: Setup) => boolean} */
const isUsable = ({ game, ply, mode, side, level, seed, source }, setup) =>
  setup.variants.some((variant) => variant.name === game.variant) &&
  Array.isArray(game.moves) &&
  [ply, level, seed].every((number) => Number.isInteger(number) && number >= 0) &&
  ply <= game.moves.length &&
  level >= 1 &&
  level <= setup.levels &&
  ["computer", "people", "watch"].includes(mode) &&
  ["black", "white"].includes(side) &&
  (source === null ||
    (Array.isArray(source.game.moves) && source.tags.every(Array.isArray) && source.comments.every(Boolean)));

/**
 * What was saved, or else a new game. A game that the command line asks for replaces it once.
 * @param {Setup} setup
 * @returns {{ state: State, problem: string }}
 */
export function load(setup) {
  const start = fresh(setup);
  try {
    found = localStorage.getItem(KEY);
    if (found === null) return { state: start, problem: "" };
    const { version, ...saved } = JSON.parse(found);
    /** @type {State} */
    const state = { ...start, ...saved };
    if (version !== VERSION || !isUsable(state, setup)) return { state: start, problem: setAside() };
    const { theme, showsMoves, showsNumbers } = state;
    const isNewLaunch = state.launch !== start.launch;
    const kept = isNewLaunch && setup.launch.replacesGame ? { ...start, theme, showsMoves, showsNumbers } : state;
    const level = isNewLaunch && setup.launch.replacesLevel ? start.level : state.level;
    return { state: { ...kept, level, launch: start.launch }, problem: "" };
  } catch {
    return { state: start, problem: setAside() };
  }
}

/**
 * Keeps a copy of what cannot be read, and returns what to tell the player.
 * @returns {string}
 */
export function setAside() {
  try {
    localStorage.setItem(`${KEY}-unreadable`, found ?? "");
    return `The saved game could not be read. The browser keeps a copy as "${KEY}-unreadable".`;
  } catch {
    return "This browser keeps no data for the page, so a reload will lose the game.";
  }
}

/**
 * @param {State} state
 * @returns {boolean} Whether the browser took it.
 */
export function save(state) {
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: VERSION, ...state }));
    return true;
  } catch {
    return false;
  }
}
