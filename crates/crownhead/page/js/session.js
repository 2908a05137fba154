// The game being played. Every change goes through `change`, which first cancels whatever was
// under way for the position before: a search, an animation or a move being entered.
// Looking never changes a game: going to another node pauses the computer until a move is played or asked for.

import * as api from "./api.js";
import { SLIDE_MS, playBack } from "./board/playback.js";
import { sentence } from "./dom.js";
import { Entry } from "./entry.js";
import { fromRecord, withNoMoves } from "./games.js";
import { pause } from "./pause.js";
import { described, isPerson, ownTags } from "./seats.js";
import * as storage from "./storage.js";

/** @import { Board } from "./board/board.js" */
/** @import { BestMove, GameRecord, Route, SavedGame, Settings, Setup, Side, TreeNode, Variant, View } from "./types.js" */
/** @typedef {"entered" | "computer" | "stepped"} Arrival How the last move came, which decides how it is shown. */

/** A reply that came at once would be easy to miss. */
const LEAST_THINKING_MS = 350;
const STOP_MS = { computer: 650, stepped: 200 };

/** Fires "change" when anything on screen should, and "position" when the board has settled on a new one. */
export class Session extends EventTarget {
  /** @type {View | null} What the board shows. */
  view = null;
  /** @type {TreeNode[] | null} Those of `game.pdn`. The view may be a move behind. */
  nodes = null;
  /** @type {"loading" | "showing" | "thinking" | "idle" | "offline"} */
  activity = "loading";
  /** @type {{ route: Route, legs: number } | null} The capture being shown. */
  capture = null;
  /** @type {BestMove | "asked" | null} */
  hint = null;
  /** @type {{ text: string, squares: string[] }} */
  refusal = { text: "", squares: [] };
  /** Something to know until the next move, which is no fault of the player's. */
  notice = "";
  /** Whether a reload will find the game. */
  isStored = true;
  #controller = new AbortController();
  /** Whether the computer moves even where the line goes on. */
  #mustReply = false;
  /** @type {((nodes: TreeNode[]) => void) | null} */
  #queued = null;

  /**
   * @param {Setup} setup
   * @param {Settings} settings
   * @param {SavedGame} game
   * @param {Board} board
   */
  constructor(setup, settings, game, board) {
    super();
    this.setup = setup;
    this.settings = settings;
    this.game = game;
    this.board = board;
    this.entry = new Entry(this, board);
  }

  /** @returns {AbortSignal} Raised when the position changes. */
  get signal() {
    return this.#controller.signal;
  }

  /** @returns {Variant} */
  get variant() {
    return this.setup.variants.find(({ name }) => name === this.game.variant) ?? this.setup.variants[0];
  }

  /** @returns {GameRecord} Up to the position on the board. */
  get gameSoFar() {
    return this.view?.game ?? withNoMoves(this.game.variant);
  }

  /** @returns {Side} */
  get nearSide() {
    const side = this.game.mode === "computer" ? this.game.side : this.variant.firstMover;
    return (side === "black") === this.game.isFlipped ? "white" : "black";
  }

  /** @returns {boolean} */
  get awaitsPerson() {
    return this.activity === "idle" && this.view?.result === null && isPerson(this.game, this.view.turn);
  }

  /** @param {Partial<Settings>} changes */
  prefer(changes) {
    Object.assign(this.settings, changes);
    storage.writeSettings(changes);
    this.#changed();
  }

  /** @param {Partial<SavedGame>} changes Ones that leave the position and the players as they are. */
  adjust(changes) {
    this.isStored = storage.writeGame(Object.assign(this.game, changes));
    this.#changed();
  }

  /**
   * @param {Partial<SavedGame>} changes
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
   * Goes to another game. This one stays stored, unless the user has added nothing to it and it is of `dropped` origin.
   * @param {SavedGame} game
   * @param {string} [notice]
   * @param {SavedGame["origin"]} [dropped]
   */
  open(game, notice = "", dropped = "start") {
    const { id, origin, isEdited } = this.game;
    if (id !== game.id && !isEdited && ["start", dropped].includes(origin)) storage.removeGameUnlessChanged(id);
    storage.noteOpened(game);
    Object.assign(this, { game, notice, nodes: null });
    this.#mustReply = false;
    this.#queued = null;
    this.change({});
    scrollTo({ top: 0 });
  }

  /**
   * Plays a move in the position on the board. In the user's own unfinished game, it becomes the main line.
   * @param {Route} route
   * @param {Arrival} arrival
   */
  play(route, arrival) {
    const [{ origin, mode }, { text, captured }] = [this.game, route];
    this.notice = "";
    this.#mustReply = true;
    const edit = /** @type {const} */ ({ kind: "play", text, promotes: origin !== "file" });
    const isEdited = this.game.isEdited || arrival === "entered" || mode === "watch" || origin === "file";
    this.change({ edit, isEdited, isPaused: false, undoneFrom: null }, arrival);
    if (arrival === "entered" && captured.length > 0) this.#showCapture(route, captured.length);
  }

  /** Has the computer move in the position on the board. */
  playOn() {
    this.#mustReply = true;
    this.change({ isPaused: false });
  }

  /** @param {(nodes: TreeNode[]) => void} act Runs when the server has made the edit that is under way. */
  withNodes(act) {
    if (this.nodes && !this.game.edit) act(this.nodes);
    else this.#queued = act;
  }

  /**
   * @param {(nodes: TreeNode[], from: number) => number | undefined} choose
   * @param {Partial<SavedGame>} [changes]
   */
  goTo(choose, changes) {
    this.withNodes((nodes) => {
      const [from, node] = [this.game.node, choose(nodes, this.game.node)];
      if (node === undefined || node === from) return;
      this.#mustReply = false;
      const isStep = nodes[node].parent === from && !this.entry.isMidCapture;
      this.change({ ...changes, node, isPaused: true }, isStep ? "stepped" : undefined);
    });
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
    this.game.isFlipped = !this.game.isFlipped;
    // A position that is on its way is drawn the right way up when it arrives.
    if (this.view && this.activity !== "loading" && this.activity !== "showing") {
      this.#draw(this.view);
      this.entry.show();
    }
    this.adjust({});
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
      if (error instanceof api.Refusal) return this.#refused(error);
      this.activity = "offline";
      this.#changed();
      setTimeout(() => signal.aborted || this.attempt(() => this.#resume(signal)), api.RETRY_MS);
    }
  }

  /** @param {AbortSignal} signal */
  async #resume(signal) {
    await api.tree(this.game, [], signal);
    this.change({});
  }

  /** @param {api.Refusal} refusal */
  #refused({ message }) {
    if (this.game.edit && this.game.pdn) {
      this.notice = sentence(message);
      return this.change({ edit: null, isPaused: true });
    }
    if (this.nodes === null) {
      const fresh = fromRecord(withNoMoves(this.game.variant), this.settings);
      return this.open(fresh, `${sentence(`that game could not be read: ${message}`)} It stays under Games.`);
    }
    this.activity = "idle";
    this.refuse(sentence(message), []);
  }

  /**
   * The answer is stored before it is shown, so that no interruption loses a move.
   * @param {AbortSignal} signal
   * @returns {Promise<View>}
   */
  async #fetchView(signal) {
    const view = await api.tree(this.game, ownTags(this.game), signal);
    signal.throwIfAborted();
    this.nodes = view.nodes;
    this.adjust(described(this.game, view, this.setup));
    const queued = this.#queued;
    this.#queued = null;
    queued?.(view.nodes);
    return view;
  }

  /**
   * @param {Arrival | undefined} arrival
   * @param {AbortSignal} signal
   */
  async #refresh(arrival, signal) {
    const [view] = await Promise.all([this.#fetchView(signal), arrival === "entered" && pause(SLIDE_MS, signal)]);
    signal.throwIfAborted();
    const route = view.last;
    if (route && arrival && arrival !== "entered") {
      this.activity = "showing";
      await playBack(this.board, route, STOP_MS[arrival], (legs) => this.#showCapture(route, legs), signal);
    }
    const { next, isMain } = view.nodes[view.node];
    const isOpen = this.#mustReply || (next === null && !(isMain && view.ending));
    const isComputersTurn = isOpen && view.result === null && !isPerson(this.game, view.turn) && !this.game.isPaused;
    Object.assign(this, { view, capture: null, activity: isComputersTurn ? "thinking" : "idle" });
    this.#draw(view);
    this.#changed();
    this.dispatchEvent(new Event("position"));
    if (!isComputersTurn) return;
    const { level, seed } = this.game;
    const [reply] = await Promise.all([api.reply(view.game, level, seed, signal), pause(LEAST_THINKING_MS, signal)]);
    signal.throwIfAborted();
    this.play(reply, "computer");
  }

  /**
   * @param {Route} route
   * @param {number} legs How many are done.
   */
  #showCapture(route, legs) {
    this.capture = { route, legs };
    this.#changed();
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
