// The panel of moves, with a loaded game's tags, and the buttons and keys that step through it.

import { byId, enable, make, onClick } from "../dom.js";
import { earlier, later } from "../lines.js";
import { MoveList } from "./move-list.js";

/** @import { Session } from "../session.js" */

/** Tags that only say how to read the file. */
const TECHNICAL_TAGS = /^(fen|gametype|setup|variant)$/i;

/** @param {Session} session */
function show({ view, game, variant }) {
  if (!view) return;
  const [list, scroll] = [byId("moves"), byId("move-scroll")];
  const hadFocus = list.contains(document.activeElement);
  const tags = view.tags.filter(
    ([name, value]) => game.origin === "file" && !TECHNICAL_TAGS.test(name) && value.trim(),
  );
  byId("tags").replaceChildren(...tags.flatMap(([name, value]) => [make("dt", "", name), make("dd", "", value)]));
  const items = document.createDocumentFragment();
  for (const element of new MoveList(view, variant.firstMover).elements()) items.append(element);
  list.replaceChildren(items);
  const current = list.querySelector("[tabindex='0']");
  if (!(current instanceof HTMLElement)) return;
  // Only the list scrolls: on a phone, scrollIntoView would pull the page away from the board.
  scroll.scrollTop = view.node === 0 ? 0 : current.offsetTop - scroll.clientHeight / 2;
  if (hadFocus) current.focus({ preventScroll: true });
}

/** @param {Session} session */
export function attachMoves(session) {
  onClick("first", () => session.goTo(() => 0));
  onClick("back", () => session.goTo((nodes, from) => earlier(nodes, from)[0]));
  onClick("next", () => session.goTo((nodes, from) => later(nodes, from)[0]));
  onClick("last", () => session.goTo((nodes, from) => later(nodes, from).at(-1)));

  byId("moves").addEventListener("click", ({ target }) => {
    const node = target instanceof HTMLElement && target.dataset.node;
    // While an edit is under way, the list may have the old numbers.
    if (node && !session.game.edit && session.nodes?.length === session.view?.nodes.length)
      session.goTo(() => Number(node));
  });
  // Up and down follow the text, and so lead into variations.
  byId("moves").addEventListener("keydown", (event) => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    session.goTo((nodes, from) => {
      const playable = [...nodes.keys()].filter((node) => nodes[node].turn);
      return playable[playable.indexOf(from) + (event.key === "ArrowUp" ? -1 : 1)];
    });
  });

  session.addEventListener("change", () => {
    const { nodes, game } = session;
    for (const id of ["first", "back"]) enable(id, game.node > 0 || game.edit?.kind === "play");
    for (const id of ["next", "last"]) enable(id, later(nodes ?? [], game.node).length > 0);
  });
  session.addEventListener("position", () => show(session));
}
