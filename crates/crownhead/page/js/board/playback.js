import { pause } from "../pause.js";

/** @import { Board } from "./board.js" */
/** @import { Route } from "../types.js" */

/** As long as a piece's transition in board.css. */
export const SLIDE_MS = 200;

/**
 * Shows a move on the position before it, stopping after each capture.
 * @param {Board} board
 * @param {Route} route
 * @param {number} stopMs
 * @param {(legs: number) => void} onLeg Told how many legs are done.
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export async function playBack(board, { squares, captured, crownedAfter }, stopMs, onLeg, signal) {
  for (let legs = 1; legs < squares.length; legs += 1) {
    board.slide(squares[0], squares[legs]);
    await pause(SLIDE_MS, signal);
    if (captured.length === 0) return;
    board.setTaken(captured.slice(0, legs));
    if (legs === crownedAfter) board.setCrowned(squares[0], true);
    onLeg(legs);
    await pause(legs < captured.length ? stopMs : stopMs / 2, signal);
  }
}
