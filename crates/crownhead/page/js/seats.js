// Who plays each side of a game, and what they are called.

import { capitalised, counted } from "./dom.js";

/** @import { Players, SavedGame, Seats, Setup, Side, View } from "./types.js" */

/** @type {(side: Side) => Side} */
export const opponent = (side) => (side === "black" ? "white" : "black");

/** @type {(game: SavedGame, side: Side) => boolean} */
export const isPerson = (game, side) => game.mode === "people" || (game.mode === "computer" && side === game.side);

/** @type {(game: SavedGame, view: View | null) => boolean} Whether the node shown is of somebody else's finished game. */
export const isRecorded = (game, view) =>
  game.origin === "file" && game.isOver && Boolean(view?.nodes[view.node].isMain);

const COMPUTER = "Crownhead, level ";

/** @type {(game: SavedGame, side: Side) => string} */
function seatName(game, side) {
  if (game.mode === "people") return capitalised(side);
  return isPerson(game, side) ? "You" : COMPUTER + game.level;
}

/** @type {(game: SavedGame, view: View, side: Side) => string} Who played the main line. */
function recordedName(game, { players, ending }, side) {
  if (game.origin === "file") return players[side] ?? capitalised(side);
  // The level may have been changed since the game ended.
  return (ending && !isPerson(game, side) && players[side]) || seatName(game, side);
}

/** @type {(game: SavedGame, view: View | null, side: Side) => string} */
export function playerName(game, view, side) {
  const isOfRecord = game.mode === "people" || (game.isOver && view?.nodes[view.node].isMain);
  return view && isOfRecord ? recordedName(game, view, side) : seatName(game, side);
}

/** @type {(game: SavedGame) => [string, string][]} Those of a game of the page's own. */
export function playerTags(game) {
  /** @type {(side: Side) => [string, string]} */
  const player = (side) => [capitalised(side), isPerson(game, side) ? "?" : seatName(game, side)];
  return game.origin === "file" ? [] : [player("black"), player("white")];
}

/** @type {(players: Players) => Partial<Seats>} The reverse of `playerTags`, or nothing for other people's names. */
export function seatsNamedBy({ black, white }) {
  const name = black ?? white;
  if (!name?.startsWith(COMPUTER) || (black && white && black !== white)) return {};
  const level = Number(name.slice(COMPUTER.length));
  return { mode: black && white ? "watch" : "computer", side: white ? "black" : "white", level };
}

/** @type {(game: SavedGame) => [string, string][]} The tags that an edit sets. */
export function ownTags(game) {
  const now = new Date();
  const date = [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((part) => String(part).padStart(2, "0"));
  return game.pdn === null ? [["Date", date.join(".")], ...playerTags(game)] : playerTags(game);
}

/** @type {(game: SavedGame, view: View, setup: Setup) => Partial<SavedGame>} What is stored of the server's answer. */
export function described(game, view, { variants }) {
  const { title, firstMover } = variants.find(({ name }) => name === game.variant) ?? variants[0];
  const names = [firstMover, opponent(firstMover)].map((side) => recordedName(game, view, side));
  const moves = view.nodes.findLast(({ isMain, number }) => isMain && number)?.number ?? 0;
  const result = view.ending && (view.ending.winner ? `${capitalised(view.ending.winner)} won` : "drawn");
  const summary = [names.join(" – "), title, counted(moves, "move"), result].filter(Boolean).join(" · ");
  // Unknown values are written as ?, or as ????.??.?? for a date.
  const tag = (/** @type {string} */ wanted) =>
    view.tags.find(([name, value]) => name === wanted && /[^\s?.-]/.test(value))?.[1];
  const occasion = [tag("Event"), tag("Round") && `round ${tag("Round")}`, tag("Date")].filter(Boolean).join(" · ");
  return { pdn: view.pdn, node: view.node, edit: null, isOver: view.ending !== null, summary, occasion };
}
