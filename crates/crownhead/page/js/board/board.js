// Draws squares, pieces and marks. It is told everything, and decides nothing.

import { find, make } from "../dom.js";

/** @import { Piece, Variant } from "../types.js" */
/** @typedef {{ row: number, column: number }} Place */
/** @typedef {"last" | "trail" | "selected" | "fault" | "movable" | "destination" | "can-lift"} Mark */

/** What a screen reader says of each mark. */
const SPOKEN = { last: "last move", selected: "selected", movable: "can move", destination: "possible destination" };

export class Board {
  element = find("#board", HTMLElement);
  grid = find("#board .squares", HTMLElement);
  size = 8;
  /** @type {Map<string, Place & { cell: HTMLElement }>} Where each square is on screen. */
  squares = new Map();
  /** @type {Map<string, HTMLElement>} Each piece, by its square in the position. */
  #pieces = new Map();
  #layout = "";

  /**
   * @param {Variant} variant
   * @param {boolean} isTurned Whether Black is at the bottom.
   */
  lay(variant, isTurned) {
    if (this.#layout === `${variant.name} ${isTurned}`) return;
    this.#layout = `${variant.name} ${isTurned}`;
    const { size } = variant;
    const focused = this.grid.querySelector(":focus")?.getAttribute("data-square");
    const cells = Array.from({ length: size }, () => Array.from({ length: size }, () => make("div", "square")));
    const turned = (/** @type {number} */ index) => (isTurned ? size - 1 - index : index);
    this.size = size;
    this.element.classList.toggle("removes-at-once", variant.removesAtOnce);
    this.squares.clear();
    for (const square of variant.squares) {
      const [row, column] = [turned(square.row), turned(square.column)];
      const cell = cells[row][column];
      Object.assign(cell, { role: "gridcell", tabIndex: -1 }).dataset.square = square.name;
      cell.classList.toggle("dark", variant.squares.length < size * size || (row + column) % 2 === 1);
      this.squares.set(square.name, { row, column, cell });
    }
    this.element.style.setProperty("--size", String(size));
    this.grid.replaceChildren(...cells.map((row) => Object.assign(make("div", "", ...row), { role: "row" })));
    const nearRow = cells[size - 3].filter((cell) => cell.dataset.square);
    nearRow[0].tabIndex = 0;
    this.squares.get(focused ?? "")?.cell.focus();
    this.setPieces({});
  }

  /**
   * Shows a position, at once.
   * @param {Record<string, Piece>} pieces
   */
  setPieces(pieces) {
    this.#pieces = new Map(
      Object.entries(pieces).map(([square, { side, isKing }]) => [
        square,
        make("div", `piece ${side}${isKing ? " king" : ""}`),
      ]),
    );
    for (const square of this.#pieces.keys()) this.slide(square, square);
    find("#board .pieces", HTMLElement).replaceChildren(...this.#pieces.values());
  }

  /**
   * Slides the piece that belongs on `home` to a square.
   * @param {string} home
   * @param {string} square
   */
  slide(home, square) {
    const [piece, place] = [this.#pieces.get(home), this.squares.get(square)];
    if (!piece || !place) return;
    piece.dataset.on = square;
    piece.classList.remove("dragged");
    if (square !== home) piece.classList.add("moving");
    put(piece, place);
  }

  /**
   * Holds the piece that belongs on `home` at a place between the squares.
   * @param {string} home
   * @param {Place} place
   */
  hold(home, place) {
    const piece = this.#pieces.get(home);
    if (!piece) return;
    piece.classList.add("dragged", "moving");
    put(piece, place);
  }

  /**
   * Shows whether the man that belongs on `home` has been crowned on its way.
   * @param {string} home
   * @param {boolean} isCrowned
   */
  setCrowned(home, isCrowned) {
    const piece = this.#pieces.get(home);
    if (!piece || piece.classList.contains("crowned") === isCrowned) return;
    for (const name of ["crowned", "king"]) piece.classList.toggle(name, isCrowned);
  }

  /** @param {string[]} squares The pieces that have been jumped. Most variants remove them only when the move ends. */
  setTaken(squares) {
    for (const [square, piece] of this.#pieces) piece.classList.toggle("taken", squares.includes(square));
  }

  /** @param {Record<Mark, string[]>} marks */
  setMarks(marks) {
    const onBoard = [...this.#pieces.values()].filter((piece) => !piece.matches(".removes-at-once .taken"));
    const standing = new Map(onBoard.map((piece) => [piece.dataset.on, piece.classList]));
    for (const [name, { cell }] of this.squares) {
      for (const [mark, squares] of Object.entries(marks)) cell.classList.toggle(mark, squares.includes(name));
      const piece = standing.get(name);
      const contents = piece
        ? `${piece.contains("black") ? "black" : "white"} ${piece.contains("king") ? "king" : "man"}`
        : "empty";
      const states = Object.entries(SPOKEN).filter(([mark]) => cell.classList.contains(mark));
      const taken = piece?.contains("taken") ? ["jumped"] : [];
      cell.ariaLabel = [name, contents, ...taken, ...states.map(([, words]) => words)].join(", ");
    }
  }
}

/** @type {(piece: HTMLElement, place: Place) => void} */
function put(piece, { row, column }) {
  piece.style.setProperty("--row", String(row));
  piece.style.setProperty("--column", String(column));
}
