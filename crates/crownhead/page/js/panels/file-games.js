// The last file that was read: how to read it, a list of its games to search, and buttons to step through them.

import { byId, enable, find, onClick, setText } from "../dom.js";

/** @import { Session } from "../session.js" */
/** @import { GameFile, SavedGame } from "../types.js" */

/** @type {(text: string) => string} In lower case and without accents. */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export class FileGames {
  /** @type {Blob | null} */
  contents = null;
  /** @type {Map<number, SavedGame>} The games that have been on the board, by their index in the file. */
  opened = new Map();
  /** Where the steps go on from: the game that was last asked for, even if it could not be shown. */
  #cursor = 0;
  /** @type {{ label: string, words: string }[]} */
  #rows = [];
  #list = find("#load-game", HTMLSelectElement);
  #search = find("#load-search", HTMLInputElement);
  #variant = find("#load-variant", HTMLSelectElement);
  #encoding = find("#load-encoding", HTMLSelectElement);

  /**
   * @param {Session} session
   * @param {(index: number) => unknown} load
   * @param {() => unknown} readAgain
   */
  constructor(session, load, readAgain) {
    this.#variant.append(...session.setup.variants.map(({ title, name }) => new Option(title, name)));
    for (const field of [this.#variant, this.#encoding]) field.addEventListener("change", readAgain);
    this.#search.addEventListener("input", () => this.#filter());
    this.#list.addEventListener("dblclick", () => byId("load-confirm").click());
    for (const field of [this.#list, this.#search])
      field.addEventListener("keydown", (event) => {
        if (!(event instanceof KeyboardEvent) || event.key !== "Enter") return;
        event.preventDefault();
        byId("load-confirm").click();
      });
    onClick("previous-game", () => load(this.#cursor - 1));
    onClick("next-game", () => load(this.#cursor + 1));
    session.addEventListener("change", () => this.showPlace(session.game));
  }

  /** @returns {{ readAs: string, encoding: string }} Each is empty unless the user has chosen one. */
  get options() {
    return { readAs: this.#variant.value, encoding: this.#encoding.value };
  }

  /** @returns {number | null} Nothing, if the search hides every game. */
  get chosen() {
    return this.#list.value === "" && this.#rows.length > 0 ? null : Number(this.#list.value);
  }

  /**
   * @param {Blob} contents
   * @param {boolean} isText Pasted text has no encoding to choose.
   */
  begin(contents, isText) {
    [this.contents, this.#cursor] = [contents, 0];
    this.#search.value = this.#variant.value = this.#encoding.value = "";
    this.#encoding.disabled = isText;
    byId("load-choice").hidden = false;
  }

  /** @param {GameFile["list"]} list */
  offer(list) {
    this.opened.clear();
    this.#rows = list.map(({ title, words }, index) => {
      const label = `${index + 1}. ${title}`;
      return { label, words: plain(`${label} ${words}`) };
    });
    this.#list.hidden = list.length === 0;
    this.#list.size = Math.min(Math.max(list.length, 2), 6);
    byId("load-search-field").hidden = list.length <= 1;
    this.#filter();
  }

  /** @param {number} index */
  moveTo(index) {
    this.#cursor = index;
    this.#filter();
  }

  /** @param {SavedGame} game The one on the board. The steps show only beside a game of the file. */
  showPlace(game) {
    const indices = [this.#cursor, ...this.opened.keys()];
    const index = indices.find((index) => this.opened.get(index)?.id === game.id);
    byId("file-steps").hidden = index === undefined || this.#rows.length <= 1;
    if (index === undefined) return;
    if (this.opened.has(this.#cursor)) this.#cursor = index;
    setText("file-place", `Game ${index + 1} of ${this.#rows.length}`);
    enable("previous-game", this.#cursor > 0);
    enable("next-game", this.#cursor + 1 < this.#rows.length);
  }

  #filter() {
    const wanted = plain(this.#search.value).split(/\s+/);
    const options = document.createDocumentFragment();
    this.#rows.forEach(({ label, words }, index) => {
      if (wanted.every((word) => words.includes(word)))
        options.append(new Option(label, String(index), false, index === this.#cursor));
    });
    this.#list.replaceChildren(options);
    if (this.#list.selectedIndex < 0) this.#list.selectedIndex = 0;
  }
}
