import { find } from "../dom.js";

/** @import { Board } from "./board.js" */

/** In squares. */
const HEAD = { length: 0.42, width: 0.26 };

/** @type {(tag: string, points: number[][]) => SVGElement} */
function shape(tag, points) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  element.setAttribute("points", points.join(" "));
  return element;
}

/**
 * Draws an arrow through `squares`, or none if there are none.
 * @param {Board} board
 * @param {string[]} squares
 */
export function drawArrow(board, squares) {
  const layer = find("#board .arrows", SVGSVGElement);
  const centres = squares
    .flatMap((name) => board.squares.get(name) ?? [])
    .map(({ row, column }) => [column + 0.5, row + 0.5]);
  layer.setAttribute("viewBox", `0 0 ${board.size} ${board.size}`);
  if (centres.length < 2) return layer.replaceChildren();

  const [[fromX, fromY], [x, y]] = centres.slice(-2);
  const length = Math.hypot(x - fromX, y - fromY);
  const [alongX, alongY] = [(x - fromX) / length, (y - fromY) / length];
  const [neckX, neckY] = [x - HEAD.length * alongX, y - HEAD.length * alongY];
  const barbs = [HEAD.width, -HEAD.width].map((aside) => [neckX - aside * alongY, neckY + aside * alongX]);
  layer.replaceChildren(
    shape("polyline", [...centres.slice(0, -1), [neckX, neckY]]),
    shape("polygon", [[x, y], ...barbs]),
  );
}
