// Mouse, pen and touch. A press that travels is a drag, and one that does not is a click.

/** @import { Board } from "./board.js" */
/** @import { Entry } from "../entry.js" */

/** In squares: how far a press may wander and still be a click. */
const SLOP = 0.15;

/**
 * @param {Board} board
 * @param {Entry} entry
 */
export function followPointer(board, entry) {
  /** @type {{ pointer: number, square: string, row: number, column: number, isDrag: boolean } | null} */
  let press = null;

  /** @type {(event: PointerEvent) => { row: number, column: number, square: string | null }} */
  const locate = ({ clientX, clientY }) => {
    const { left, top, width } = board.element.getBoundingClientRect();
    const [row, column] = [clientY - top, clientX - left].map((offset) => (offset * board.size) / width);
    const under = [...board.squares].find(
      ([, place]) => place.row === Math.floor(row) && place.column === Math.floor(column),
    );
    return { row, column, square: under?.[0] ?? null };
  };

  /** @type {(square: string | null, isDragging: boolean) => void} */
  const hover = (square, isDragging) => {
    board.element.classList.toggle("is-dragging", isDragging);
    for (const [name, { cell }] of board.squares) cell.classList.toggle("hover", name === square);
  };

  board.element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    const { row, column, square } = locate(event);
    if (square === null) return entry.missBoard(true);
    press = { pointer: event.pointerId, square, row, column, isDrag: false };
    board.element.setPointerCapture(event.pointerId);
  });

  board.element.addEventListener("pointermove", (event) => {
    if (press?.pointer !== event.pointerId) return;
    const { row, column, square } = locate(event);
    press.isDrag ||= Math.hypot(row - press.row, column - press.column) > SLOP && entry.lift(press.square);
    if (!press.isDrag) return;
    // The piece stays within the board's edge, where it cannot make the page scroll.
    const within = (/** @type {number} */ index) => Math.min(Math.max(index - 0.5, -0.1), board.size - 0.9);
    entry.carry({ row: within(row), column: within(column) });
    hover(square, true);
  });

  board.element.addEventListener("pointerup", (event) => {
    if (press?.pointer !== event.pointerId) return;
    const { row, column, square } = locate(event);
    if (!press.isDrag) {
      if (square === press.square) entry.choose(square);
    } else if (square === null) {
      entry.missBoard([row, column].every((index) => index >= 0 && index < board.size));
    } else {
      entry.drop(square);
    }
    press = null;
    hover(null, false);
  });

  board.element.addEventListener("pointercancel", () => {
    if (press?.isDrag) entry.missBoard(false);
    press = null;
    hover(null, false);
  });

  board.element.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    // A long touch asks for the menu too, and must not end its drag.
    if (event.button === 2) entry.letGo();
  });
}
