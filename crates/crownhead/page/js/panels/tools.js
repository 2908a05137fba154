// Undo, redo, hint, flip and resign, and the keys for them.

import { byId, capitalised, enable, onClick } from "../dom.js";
import { earlier, later, mainLineEnd, towards } from "../lines.js";
import { isPerson } from "../seats.js";
import { confirmed } from "./dialogs.js";

/** @import { Session } from "../session.js" */
/** @import { TreeNode } from "../types.js" */

/** @type {Record<string, string>} The button that each key presses. */
const SHORTCUTS = { u: "undo", r: "redo", h: "hint", f: "flip", arrowleft: "back", arrowright: "next" };

/**
 * Undo and redo stop where a person is to move, so against the computer they go two plies.
 * @type {(session: Session, nodes: TreeNode[], way: number[]) => number | undefined}
 */
const firstStop = ({ game }, nodes, way) =>
  way.find((node) => game.mode === "watch" || isPerson(game, nodes[node].turn ?? game.side));

/** @type {(session: Session) => boolean} */
const isAtResignation = ({ game, nodes }) =>
  game.resigned !== null && nodes !== null && nodes[game.node] === mainLineEnd(nodes);

/** @param {Session} session */
function undo(session) {
  if (session.entry.isMidCapture) return session.entry.takeBackLeg();
  session.withNodes((nodes) => {
    if (isAtResignation(session))
      return session.change({ resigned: null, edit: { kind: "withdraw-resignation" }, isPaused: true });
    const undoneFrom = undone(session, nodes).at(-1) ?? session.game.node;
    session.goTo((nodes, from) => firstStop(session, nodes, earlier(nodes, from)), { undoneFrom });
  });
}

/** @type {(session: Session, nodes: TreeNode[]) => number[]} The way back to where Undo began, which may be a variation. */
const undone = ({ game }, nodes) => towards(nodes, game.node, game.undoneFrom ?? game.node);

/** @param {Session} session */
function redo(session) {
  session.goTo((nodes, from) => {
    const back = undone(session, nodes);
    const way = back.length > 0 ? back : later(nodes, from);
    return firstStop(session, nodes, way) ?? way.at(-1);
  });
}

/** @param {Session} session */
async function resign(session) {
  const { game, nodes } = session;
  const loser = game.mode === "computer" ? game.side : nodes && mainLineEnd(nodes).turn;
  if (!loser || !(await confirmed(`Resign for ${capitalised(loser)}?`, "Resign"))) return;
  session.withNodes(() => game.isOver || session.change({ resigned: loser, edit: { kind: "resign" }, isEdited: true }));
}

/** @param {Session} session */
export function attachTools(session) {
  const { entry } = session;
  onClick("undo", () => undo(session));
  onClick("redo", () => redo(session));
  onClick("hint", () => session.askForHint());
  onClick("flip", () => session.flip());
  onClick("resign", () => resign(session));

  session.addEventListener("change", () => {
    const [{ game }, nodes] = [session, session.nodes ?? []];
    const hasMoved = game.edit?.kind === "play" || firstStop(session, nodes, earlier(nodes, game.node)) !== undefined;
    enable("undo", hasMoved || entry.isMidCapture || isAtResignation(session));
    enable("redo", undone(session, nodes).length > 0 || later(nodes, game.node).length > 0);
    enable("hint", session.awaitsPerson);
    enable("resign", game.mode !== "watch" && !game.isOver && Boolean(mainLineEnd(nodes)?.turn));
  });

  document.addEventListener("keydown", (event) => {
    // A list or a slider keeps its arrows, but not these letters: in a list, F would start a Frisian game.
    const owners = event.key.length === 1 ? "dialog" : "dialog, select, input:not([role=switch])";
    const isOwned = event.target instanceof Element && event.target.closest(owners);
    if (isOwned || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    const button = SHORTCUTS[event.key.toLowerCase()];
    if (button) byId(button).click();
    else if (event.key === "Escape" && entry.legs) entry.letGo();
    else if (event.key === "Backspace" && entry.legs) entry.takeBackLeg();
    else return;
    event.preventDefault();
  });
}
