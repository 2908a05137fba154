// The move that a person is entering. The server judges each leg.

import * as api from "./api.js";
import { sentence } from "./dom.js";

/** @import { Board, Place } from "./board/board.js" */
/** @import { Session } from "./session.js" */
/** @import { Legs } from "./types.js" */

const DARK_ONLY = "Pieces stand only on the dark squares.";

export class Entry {
  /** @type {Legs[]} The piece picked up, and then the move after each leg. It is never a whole move. */
  #stages = [];
  /** Choices wait for one another, since a quick hand can be ahead of the server. */
  #queue = Promise.resolve();
  #isWaiting = false;
  #session;
  #board;

  /**
   * @param {Session} session
   * @param {Board} board
   */
  constructor(session, board) {
    this.#session = session;
    this.#board = board;
  }

  /** @returns {Legs | undefined} */
  get legs() {
    return this.#stages.at(-1);
  }

  /** @returns {boolean} */
  get isMidCapture() {
    return this.#stages.length > 1;
  }

  /**
   * Begins to drag the piece on `square`.
   * @param {string} square
   * @returns {boolean} Whether there is one to drag.
   */
  lift(square) {
    if (!this.#session.awaitsPerson || this.#isWaiting) return false;
    if (this.isMidCapture) return this.legs?.squares.at(-1) === square;
    if (this.#isOwn(square)) this.#pickUp(square);
    else if (this.#session.view?.pieces[square]) this.#session.attempt(() => this.#ask([square]));
    return this.#isOwn(square);
  }

  /** @param {Place} place */
  carry(place) {
    if (this.legs) this.#board.hold(this.legs.squares[0], place);
  }

  /** @param {string} square */
  drop(square) {
    if (!this.legs) return;
    this.#board.slide(this.legs.squares[0], square);
    if (square === this.legs.squares.at(-1)) return;
    this.#enqueue(async () => {
      await this.#goTo(square);
      const { text, squares } = this.#session.refusal;
      if (text) this.#snapBack(text, squares);
    });
  }

  /**
   * A click, a tap or a key.
   * @param {string} square
   */
  choose(square) {
    this.#enqueue(async () => {
      if (this.#session.activity === "loading") {
        await this.#session.loaded();
        // A quick hand may pick up the next piece, but the second half of a double click means nothing.
        if (!this.#isOwn(square)) return;
      }
      const { legs } = this;
      if (!this.#session.awaitsPerson) return;
      if (this.isMidCapture) {
        if (square !== legs?.squares.at(-1)) await this.#goTo(square);
      } else if (square === legs?.squares[0]) this.letGo();
      else if (this.#isOwn(square)) this.#pickUp(square);
      else if (legs) await this.#goTo(square);
      else if (this.#session.view?.pieces[square]) await this.#ask([square]);
    });
  }

  /** @param {boolean} isLightSquare Or else the piece was let go outside the board. */
  missBoard(isLightSquare) {
    if (this.legs) this.#snapBack(isLightSquare ? DARK_ONLY : "", isLightSquare ? this.legs.squares.slice(-1) : []);
  }

  takeBackLeg() {
    this.#keep(this.#stages.length - 1);
  }

  letGo() {
    this.#keep(0);
  }

  /** @param {number} count How many stages stay. */
  #keep(count) {
    // The first stage draws the piece at home, which none would do once it is gone.
    this.#draw(this.#stages[0]);
    this.#stages = this.#stages.slice(0, count);
    this.show();
  }

  /**
   * A piece that has snapped back home is no longer in hand, so a click picks it up again.
   * @param {string} refusal
   * @param {string[]} squares
   */
  #snapBack(refusal, squares) {
    this.#keep(this.isMidCapture ? this.#stages.length : 0);
    this.#session.refuse(refusal, squares);
  }

  /** Drops the move and leaves the board as it is, for whoever draws it next. */
  forget() {
    this.#stages = [];
  }

  /** @type {(square: string) => boolean} */
  #isOwn = (square) => this.#session.view?.pieces[square]?.side === this.#session.view?.turn;

  /** @param {() => Promise<void>} step */
  #enqueue(step) {
    const { signal } = this.#session;
    this.#queue = this.#queue.then(() => this.#session.attempt(async () => signal.aborted || step()));
  }

  /** @param {string} square */
  #pickUp(square) {
    const next = this.#session.view?.destinations[square] ?? [];
    this.#stages = [{ text: square, squares: [square], captured: [], next, isFinished: false }];
    this.show();
  }

  /** @param {string} square */
  async #goTo(square) {
    const before = this.legs;
    const { squares = [], next = [] } = before ?? {};
    if (this.isMidCapture && square === this.#stages.at(-2)?.squares.at(-1) && !next.includes(square))
      return this.takeBackLeg();
    const legs = await this.#ask([...squares, square]);
    // The piece may have been let go while the server answered.
    if (!legs || this.legs !== before) return;
    if (legs.isFinished) {
      this.#draw(legs);
      return this.#session.play(legs, "entered");
    }
    this.#stages.push(legs);
    this.show();
  }

  /**
   * @param {string[]} squares
   * @returns {Promise<Legs | null>} Nothing if it is refused. The piece has then gone back, and the reason is shown.
   */
  async #ask(squares) {
    this.#isWaiting = true;
    try {
      return await api.legs(this.#session.gameSoFar, squares, this.#session.signal);
    } catch (error) {
      if (!(error instanceof api.Refusal)) throw error;
      this.show();
      this.#session.refuse(sentence(error.message), error.squares);
      return null;
    } finally {
      this.#isWaiting = false;
    }
  }

  /** Puts the piece in hand where its legs so far have brought it. */
  show() {
    this.#draw(this.legs);
    this.#session.refuse("", []);
  }

  /** @param {Legs | undefined} legs */
  #draw(legs) {
    const { squares = [], captured = [], crownedAfter } = legs ?? {};
    if (squares.length > 0) {
      this.#board.slide(squares[0], squares[squares.length - 1]);
      this.#board.setCrowned(squares[0], Boolean(crownedAfter));
    }
    this.#board.setTaken(captured);
  }
}
