// The list of moves, with a loaded game's tags and comments, and the buttons that step through it.

import { byId, enable, make, onClick, sentence } from "../dom.js";

/** @import { Session } from "../session.js" */

/** Tags that only say how to read the file. */
const TECHNICAL_TAGS = /^(fen|gametype|setup|variant)$/i;

/** @type {(session: Session) => HTMLElement[]} */
function rows(session) {
  const { view, state, variant } = session;
  const plies = view?.plies ?? [];
  const comments = (/** @type {number} */ ply) =>
    (state.source?.comments ?? [])
      .filter((comment) => comment.ply === ply && ply <= session.partsFromSource)
      .map(({ text }) => make("p", "comment", text));
  const skipped = plies[0]?.side === variant.firstMover ? 0 : 1;
  const items = comments(0);
  plies.forEach(({ text, side }, index) => {
    const [number, isReply] = [1 + Math.floor((index + skipped) / 2), side !== variant.firstMover];
    if (!isReply || items.at(-1)?.tagName !== "BUTTON") items.push(make("span", "number", String(number)));
    const button = make("button", `quiet${isReply ? " reply" : ""}${index >= state.ply ? " later" : ""}`, text);
    Object.assign(button, {
      ariaLabel: `Move ${number}, ${side}: ${text}`,
      tabIndex: index === Math.max(state.ply - 1, 0) ? 0 : -1,
    });
    if (index + 1 === state.ply) button.ariaCurrent = "step";
    button.addEventListener("click", () => session.goTo(index + 1));
    items.push(button, ...comments(index + 1));
  });
  return view?.ending ? [...items, make("p", "ending", sentence(view.ending.text))] : items;
}

/** @param {Session} session */
export function attachMoves(session) {
  const [list, scroll] = [byId("moves"), byId("move-scroll")];
  onClick("first", () => session.goTo(0));
  onClick("back", () => session.goTo(session.state.ply - 1));
  onClick("next", () => session.goTo(session.state.ply + 1));
  onClick("last", () => session.goTo(session.state.game.moves.length));

  session.addEventListener("change", () => {
    for (const id of ["first", "back"]) enable(id, session.state.ply > 0);
    for (const id of ["next", "last"]) enable(id, !session.isAtEnd);
  });

  session.addEventListener("position", () => {
    const hadFocus = list.contains(document.activeElement);
    const tags = (session.state.source?.tags ?? []).filter(
      ([name, value]) => !TECHNICAL_TAGS.test(name) && value.trim(),
    );
    byId("tags").replaceChildren(...tags.flatMap(([name, value]) => [make("dt", "", name), make("dd", "", value)]));
    const items = document.createDocumentFragment();
    for (const row of rows(session)) items.append(row);
    list.replaceChildren(items);
    const current = list.querySelector("[tabindex='0']");
    if (!(current instanceof HTMLElement)) return;
    // Only the list scrolls: on a phone, scrollIntoView would pull the page away from the board.
    scroll.scrollTop = session.state.ply === 0 ? 0 : current.offsetTop - scroll.clientHeight / 2;
    if (hadFocus) current.focus({ preventScroll: true });
  });
}
