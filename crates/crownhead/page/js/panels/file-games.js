// The games of the last file that had several: a list to search, and buttons to step through them.

import { byId, enable, find, onClick, setText } from "../dom.js";

export class FileGames {
  /** @type {Blob | null} */
  contents = null;
  /** @type {string[]} */
  #titles = [];
  /** The one that was last put on the board. */
  #index = -1;
  #list = find("#load-game", HTMLSelectElement);
  #search = find("#load-search", HTMLInputElement);

  /** @param {(index: number) => unknown} load */
  constructor(load) {
    this.#search.addEventListener("input", () => this.#filter());
    this.#list.addEventListener("dblclick", () => byId("load-confirm").click());
    for (const field of [this.#list, this.#search])
      field.addEventListener("keydown", (event) => {
        if (!(event instanceof KeyboardEvent) || event.key !== "Enter") return;
        event.preventDefault();
        byId("load-confirm").click();
      });
    onClick("previous-game", () => load(this.#index - 1));
    onClick("next-game", () => load(this.#index + 1));
  }

  /** @returns {number | null} */
  get chosen() {
    return this.#list.value === "" ? null : Number(this.#list.value);
  }

  /**
   * @param {Blob} contents
   * @param {string[]} titles
   */
  offer(contents, titles) {
    [this.contents, this.#titles, this.#index, this.#search.value] = [contents, titles, -1, ""];
    byId("load-choice").hidden = false;
    byId("file-steps").hidden = true;
    this.#filter();
    this.#search.focus();
  }

  /** @param {number} index */
  moveTo(index) {
    this.#index = index;
    this.#filter();
    byId("file-steps").hidden = false;
    setText("file-place", `Game ${index + 1} of ${this.#titles.length}`);
    enable("previous-game", index > 0);
    enable("next-game", index + 1 < this.#titles.length);
  }

  #filter() {
    const plain = (/** @type {string} */ text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
    const words = plain(this.#search.value).split(/\s+/);
    const options = document.createDocumentFragment();
    this.#titles.forEach((title, index) => {
      const label = `${index + 1}. ${title}`;
      if (words.every((word) => plain(label).includes(word)))
        options.append(new Option(label, String(index), false, index === this.#index));
    });
    this.#list.replaceChildren(options);
    if (this.#list.selectedIndex < 0) this.#list.selectedIndex = 0;
  }
}
