// The game being played. Every change goes through `change`, which first cancels whatever was
// under way for the position before: a search, an animation or a move being entered.

import * as api from "./api.js";
import { SLIDE_MS, playBack } from "./board/playback.js";
import { sentence } from "./dom.js";
import { Entry } from "./entry.js";
import { pause } from "./pause.js";
import * as storage from "./storage.js";

/** @import { Board } from "./board/board.js" */
/** @import { BestMove, GameRecord, Route, Setup, Side, Source, State, Variant, View } from "./types.js" */
/** @typedef {"entered" | "computer" | "stepped"} Arrival How the last move came, which decides how it is shown. */

/** A reply that came at once would be easy to miss. */
const LEAST_THINKING_MS = 350;
const STOP_MS = { computer: 650, stepped: 200 };
const RETRY_MS = 1500;

/** Fires "change" when anything on screen should, and "position" when the board has settled on a new one. */
export class Session extends EventTarget {
  /** @type {View | null} */
  view = null;
  /** @type {"loading" | "showing" | "thinking" | "idle" | "offline"} */
  activity = "loading";
  /** @type {{ route: Route, legs: number } | null} The capture being shown. */
  capture = null;
  /** @type {BestMove | "asked" | null} */
  hint = null;
  /** @type {{ text: string, squares: string[] }} */
  refusal = { text: "", squares: [] };
  /** Something to know about this game that is no fault of the player's. */
  notice = "";
  #controller = new AbortController();

  /**
   * @param {Setup} setup
   * @param {State} state
   * @param {Board} board
   */
  constructor(setup, state, board) {
    super();
    this.setup = setup;
    this.state = state;
    this.board = board;
    this.entry = new Entry(this, board);
  }

  /** @returns {AbortSignal} Raised when the position changes. */
  get signal() {
    return this.#controller.signal;
  }

  /** @returns {Variant} */
  get variant() {
    return this.setup.variants.find(({ name }) => name === this.state.game.variant) ?? this.setup.variants[0];
  }

  /** @returns {boolean} */
  get isAtEnd() {
    return this.state.ply === this.state.game.moves.length;
  }

  /** @returns {GameRecord} Up to the position on the board. */
  get gameSoFar() {
    const { game, ply } = this.state;
    return this.isAtEnd ? game : { ...game, moves: game.moves.slice(0, ply), resigned: null };
  }

  /** @returns {number} After how many plies the game leaves the one that was loaded; infinite if it does not. */
  get partsFromSource() {
    const { game, source } = this.state;
    const ply = source ? game.moves.findIndex((move, index) => move !== source.game.moves[index]) : -1;
    return ply < 0 ? Infinity : ply;
  }

  /** @returns {Side} */
  get nearSide() {
    const side = this.state.mode === "computer" ? this.state.side : this.variant.firstMover;
    return (side === "black") === this.state.isFlipped ? "white" : "black";
  }

  /** @returns {boolean} */
  get awaitsPerson() {
    return this.activity === "idle" && this.view?.result === null && this.isPerson(this.view.turn);
  }

  /** @type {(side: Side) => boolean} */
  isPerson = (side) => this.state.mode === "people" || (this.state.mode === "computer" && side === this.state.side);

  /**
   * Who is to move after so many plies. The view may be a move behind, but its start is the same.
   * @param {number} ply
   * @returns {Side}
   */
  sideAfter(ply) {
    const first = this.view?.plies[0]?.side ?? this.view?.turn;
    return (first === "black") === (ply % 2 === 0) ? "black" : "white";
  }

  /** @param {Partial<State>} settings Ones that leave the position and the players as they are. */
  adjust(settings) {
    Object.assign(this.state, settings);
    if (!storage.save(this.state)) this.notice ||= "The browser cannot keep this game, so a reload will lose it.";
    this.#changed();
  }

  /**
   * @param {Partial<State>} changes
   * @param {Arrival} [arrival]
   */
  change(changes, arrival) {
    this.#controller.abort();
    this.#controller = new AbortController();
    this.entry.forget();
    // A move can be shown only on the position before it, and at rest.
    const shown = arrival === "stepped" && this.activity !== "idle" ? undefined : arrival;
    Object.assign(this, { activity: "loading", capture: null, hint: null, refusal: { text: "", squares: [] } });
    this.adjust(changes);
    this.attempt(() => this.#refresh(shown, this.signal));
  }

  /**
   * @param {GameRecord} game
   * @param {Source | null} source
   * @param {string} notice
   * @param {Partial<State>} [changes]
   */
  begin(game, source, notice, changes) {
    this.notice = notice;
    this.change({ game, source, isPaused: false, ply: game.moves.length, seed: storage.newSeed(), ...changes });
  }

  /**
   * Plays a move in the position on the board, in place of any later ones.
   * @param {Route} route
   * @param {Arrival} arrival
   */
  play({ text }, arrival) {
    const { game, ply, mode } = this.state;
    // Two people can follow the moves that are there, but the computer must be free to answer.
    if (mode === "people" && game.moves[ply] === text) return this.change({ ply: ply + 1 }, arrival);
    this.notice = "";
    this.change({ game: { ...this.gameSoFar, moves: [...this.gameSoFar.moves, text] }, ply: ply + 1 }, arrival);
  }

  /** @returns {Promise<void>} Waits for the position that is on its way. */
  async loaded() {
    const { signal } = this;
    while (this.activity === "loading") {
      await new Promise((resolve) => this.addEventListener("change", resolve, { once: true }));
      signal.throwIfAborted();
    }
  }

  flip() {
    this.state.isFlipped = !this.state.isFlipped;
    // A position that is on its way is drawn the right way up when it arrives.
    if (this.view && this.activity !== "loading" && this.activity !== "showing") {
      this.#draw(this.view);
      this.entry.show();
    }
    this.adjust({});
  }

  /** @param {number} ply */
  goTo(ply) {
    if (ply < 0 || ply > this.state.game.moves.length || ply === this.state.ply) return;
    this.change({ ply }, ply === this.state.ply + 1 && !this.entry.isMidCapture ? "stepped" : undefined);
  }

  /**
   * @param {string} text
   * @param {string[]} squares
   */
  refuse(text, squares) {
    this.refusal = { text, squares };
    this.#changed();
  }

  askForHint() {
    if (!this.awaitsPerson || this.hint === "asked") return;
    this.hint = "asked";
    this.entry.letGo();
    const { signal } = this;
    this.attempt(async () => {
      const hint = await api.hint(this.gameSoFar, signal).finally(() => signal.aborted || (this.hint = null));
      signal.throwIfAborted();
      this.hint = hint;
      this.#changed();
    });
  }

  /**
   * Runs a step that talks to the server. If the server is away, the page waits for it.
   * @param {() => Promise<unknown>} step
   * @returns {Promise<void>}
   */
  async attempt(step) {
    const { signal } = this;
    try {
      await step();
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof api.Refusal && error.code !== "busy") return this.#refused(error);
      if (error instanceof api.Refusal && this.activity === "idle") return this.refuse(sentence(error.message), []);
      if (!(error instanceof api.Refusal)) this.activity = "offline";
      this.#changed();
      setTimeout(() => signal.aborted || this.attempt(() => this.#resume(signal)), RETRY_MS);
    }
  }

  /** @param {AbortSignal} signal */
  async #resume(signal) {
    await api.view(this.state.game, this.state.ply, signal);
    this.change({});
  }

  /** @param {api.Refusal} refusal */
  #refused({ message }) {
    if (this.view === null) return this.begin(this.setup.launch.game, null, storage.setAside());
    this.activity = "idle";
    this.refuse(sentence(message), []);
  }

  /**
   * @param {Arrival | undefined} arrival
   * @param {AbortSignal} signal
   */
  async #refresh(arrival, signal) {
    const [view] = await Promise.all([
      api.view(this.state.game, this.state.ply, signal),
      arrival === "entered" && pause(SLIDE_MS, signal),
    ]);
    signal.throwIfAborted();
    if (arrival && arrival !== "entered") {
      const route = view.plies[this.state.ply - 1];
      this.activity = "showing";
      const onLeg = (/** @type {number} */ legs) => {
        this.capture = { route, legs };
        this.#changed();
      };
      await playBack(this.board, route, STOP_MS[arrival], onLeg, signal);
    }
    const isComputersTurn = view.result === null && !this.isPerson(view.turn) && this.isAtEnd && !this.state.isPaused;
    Object.assign(this, { view, capture: null, activity: isComputersTurn ? "thinking" : "idle" });
    this.#draw(view);
    this.#changed();
    this.dispatchEvent(new Event("position"));
    if (!isComputersTurn) return;
    const { game, level, seed } = this.state;
    const [reply] = await Promise.all([api.reply(game, level, seed, signal), pause(LEAST_THINKING_MS, signal)]);
    signal.throwIfAborted();
    this.play(reply, "computer");
  }

  /** @param {View} view */
  #draw({ pieces }) {
    this.board.lay(this.variant, this.nearSide === "black");
    this.board.setPieces(pieces);
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
