// A game's text as elements: the main line in two columns, and variations as running text.

import { make, sentence } from "../dom.js";
import { earlier } from "../lines.js";

/** @import { Item, Side, View } from "../types.js" */

/** @type {Record<number, string>} The usual signs for numeric annotation glyphs. */
const GLYPHS = { 1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!", 7: "□", 10: "=", 13: "∞" };

export class MoveList {
  #view;
  #firstMover;
  /** The nodes that lead to the board's position. */
  #played;

  /**
   * @param {View} view
   * @param {Side} firstMover
   */
  constructor(view, firstMover) {
    this.#view = view;
    this.#firstMover = firstMover;
    this.#played = new Set([view.node, ...earlier(view.nodes, view.node)]);
  }

  /** @returns {HTMLElement[]} */
  elements() {
    const { items, ending } = this.#view;
    return [...this.#line(items, true), ...(ending ? [make("p", "ending", sentence(ending.text))] : [])];
  }

  /** @type {(items: Item[], isMain: boolean) => HTMLElement[]} */
  #line(items, isMain) {
    /** @type {HTMLElement[]} */
    const elements = [];
    /** @type {HTMLElement | undefined} */
    let lastMove;
    for (const item of items) {
      if ("comment" in item) elements.push(make(isMain ? "p" : "span", "comment", item.comment));
      else if ("variation" in item) elements.push(make("div", "variation", ...this.#line(item.variation, false)));
      else if ("nag" in item) lastMove?.append(GLYPHS[item.nag] ?? ` $${item.nag}`);
      else {
        const [{ number }, isReply] = [this.#view.nodes[item.node], this.#isReply(item.node)];
        const followsMove = lastMove !== undefined && elements.at(-1) === lastMove && !lastMove.matches(".set-up");
        if (number && !(isReply && followsMove))
          elements.push(make("span", "number", isMain ? String(number) : `${number}${isReply ? "…" : "."}`));
        elements.push((lastMove = this.#step(item.node, isReply)));
      }
    }
    return elements;
  }

  /** @type {(node: number) => boolean} */
  #isReply(node) {
    const { parent, number } = this.#view.nodes[node];
    const before = this.#view.nodes[parent ?? 0];
    return before.number ? before.number === number : before.turn !== this.#firstMover;
  }

  /** @type {(node: number, isReply: boolean) => HTMLElement} */
  #step(node, isReply) {
    const { parent, text, mark, number, turn } = this.#view.nodes[node];
    const [label, kind] = text ? [text + (mark ?? ""), isReply ? "reply" : ""] : ["New position", "set-up"];
    if (!turn) return Object.assign(make("s", kind, label), { title: "The game cannot be played this far" });
    const button = make("button", `quiet ${kind}${this.#played.has(node) ? "" : " later"}`, label);
    button.dataset.node = String(node);
    button.tabIndex = node === Math.max(this.#view.node, 1) ? 0 : -1;
    if (text) button.ariaLabel = `Move ${number}, ${this.#view.nodes[parent ?? 0].turn}: ${label}`;
    if (node === this.#view.node) button.ariaCurrent = "step";
    return button;
  }
}
