// The board is one stop for Tab, and the arrow keys move within it.

/** @import { Board, Place } from "./board.js" */
/** @import { Entry } from "../entry.js" */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * The next playing square that way. Up and down zigzag within a pair of columns.
 * @param {Board} board
 * @param {Place} from
 * @param {[number, number]} way
 * @returns {HTMLElement | undefined}
 */
function neighbour(board, { row, column }, [down, across]) {
  const columns = down === 0 ? [column + across, column + 2 * across] : [column, column ^ 1];
  const inRow = [...board.squares.values()].filter((place) => place.row === row + down);
  return columns.map((wanted) => inRow.find((place) => place.column === wanted)).find(Boolean)?.cell;
}

/**
 * @param {Board} board
 * @param {Entry} entry
 */
export function followKeyboard(board, entry) {
  board.grid.addEventListener("focusin", ({ target }) => {
    for (const { cell } of board.squares.values()) cell.tabIndex = cell === target ? 0 : -1;
  });

  board.grid.addEventListener("keydown", (event) => {
    const [name, place] = [...board.squares].find(([, { cell }]) => cell === event.target) ?? [];
    if (!name || !place || event.altKey || event.ctrlKey || event.metaKey) return;
    // After a click the board has the focus but does not show it, and the arrows step through the game.
    const isSteering = board.grid.dataset.input !== "pointer";
    if (event.key in ARROWS && isSteering) neighbour(board, place, ARROWS[event.key])?.focus();
    else if ((event.key === "Enter" || event.key === " ") && isSteering) entry.choose(name);
    else return;
    event.preventDefault();
  });

  document.addEventListener("pointerdown", () => (board.grid.dataset.input = "pointer"));
  document.addEventListener(
    "keydown",
    ({ key }) => ["Tab", "ArrowUp", "ArrowDown", "Enter"].includes(key) && (board.grid.dataset.input = "keys"),
    { capture: true },
  );
}
