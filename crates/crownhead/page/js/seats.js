// Who plays each side of a game, and what they are called.

import { capitalised } from "./dom.js";

/** @import { SavedGame, Setup, Side, View } from "./types.js" */

/** @type {(side: Side) => Side} */
export const opponent = (side) => (side === "black" ? "white" : "black");

/** @type {(game: SavedGame, side: Side) => boolean} */
export const isPerson = (game, side) => game.mode === "people" || (game.mode === "computer" && side === game.side);

/** @type {(game: SavedGame, view: View | null) => boolean} Whether the node shown is of somebody else's finished game. */
export const isRecorded = (game, view) =>
  game.origin === "file" && game.isOver && Boolean(view?.nodes[view.node].isMain);

/** @type {(view: View | null, side: Side) => string} */
function taggedName(view, side) {
  const name = view?.tags.find(([tag]) => tag.toLowerCase() === side)?.[1].trim();
  return name && name !== "?" ? name : capitalised(side);
}

/** @type {(game: SavedGame, view: View | null, side: Side) => string} */
export function playerName(game, view, side) {
  if (game.mode === "people" || isRecorded(game, view)) return taggedName(view, side);
  return isPerson(game, side) ? "You" : `Crownhead, level ${game.level}`;
}

/** @type {(game: SavedGame) => [string, string][]} The tags that the page sets in a game of its own. */
export function ownTags(game) {
  if (game.origin === "file") return [];
  const now = new Date();
  const date = [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((part) => String(part).padStart(2, "0"));
  /** @type {(side: Side) => [string, string]} */
  const player = (side) => [capitalised(side), isPerson(game, side) ? "?" : playerName(game, null, side)];
  /** @type {[string, string][]} */
  const dated = game.pdn === null ? [["Date", date.join(".")]] : [];
  return [...dated, player("black"), player("white")];
}

/** @type {(game: SavedGame, view: View, setup: Setup) => Partial<SavedGame>} What is stored of the server's answer. */
export function described(game, view, { variants }) {
  const { title, firstMover } = variants.find(({ name }) => name === game.variant) ?? variants[0];
  const name = (/** @type {Side} */ side) =>
    game.origin === "file" ? taggedName(view, side) : playerName(game, view, side);
  const moves = view.nodes.findLast(({ isMain, number }) => isMain && number)?.number ?? 0;
  const result = view.ending && (view.ending.winner ? `${capitalised(view.ending.winner)} won` : "drawn");
  const parts = [title, `${moves} ${moves === 1 ? "move" : "moves"}`, result].filter(Boolean);
  const summary = `${name(firstMover)} – ${name(opponent(firstMover))} · ${parts.join(" · ")}`;
  return { pdn: view.pdn, node: view.node, edit: null, isOver: view.ending !== null, summary };
}
