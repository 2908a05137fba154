// Whose turn it is, what just happened, and the one thing to do about it.

import { byId, capitalised, find, onClick, sentence, sentences, setText } from "../dom.js";
import { earlier } from "../lines.js";
import { isRecorded } from "../seats.js";

/** @import { Session } from "../session.js" */
/** @import { Ply, Result, View } from "../types.js" */
/** @typedef {{ status: string, detail?: string, action?: [string, () => void] }} Message */

export const NO_ANSWER = "No answer from Crownhead";
const HOW_TO_MOVE = "Drag a piece, or click it and then its square.";
const NOT_STORED = "The browser's storage is full or blocked, so a reload will lose moves. Save keeps a copy.";

/** @type {(session: Session, view: View) => Message["action"]} */
function backToMainLine(session, view) {
  if (view.nodes[view.node].isMain) return undefined;
  return ["Main line", () => session.goTo((nodes, from) => earlier(nodes, from).find((node) => nodes[node].isMain))];
}

/** @type {(session: Session, view: View, result: Result) => Message} */
function ending(session, view, result) {
  const [{ game }, { isMain }] = [session, view.nodes[view.node]];
  const { winner, text } = (isMain && view.ending) || result;
  const against = winner === game.side ? "You win" : "The computer wins";
  const isOwn = game.mode === "computer" && !isRecorded(game, view);
  return {
    status: winner === null ? "Draw" : isOwn ? against : `${capitalised(winner)} wins`,
    detail: sentence(isMain ? text : `in this variation, ${text}`),
    action: backToMainLine(session, view) ?? ["Play again", () => byId("new-game").click()],
  };
}

/** @type {(session: Session, view: View) => string} */
function aboutGame({ game, notice }, { nodes, node, ending, faults }) {
  const { isMain, next } = nodes[node];
  if (notice) return notice;
  const result = isMain && next === null && ending ? sentence(ending.text) : "";
  const doubts = node === 0 ? game.notice || sentences(faults) : "";
  if (result || doubts) return `${result} ${doubts}`.trim();
  if (next !== null && !nodes[next].turn) return sentences(faults);
  if (game.origin === "file") return "";
  if (!isMain && !game.isOver) return "A move here makes this the main line.";
  if (next === null) return "";
  return `A new move here ${game.isOver ? "begins" : "keeps the later ones as"} a variation.`;
}

/** @type {(session: Session, view: View) => Message} */
function personsTurn(session, view) {
  const { game, entry, hint } = session;
  const status = game.mode === "computer" ? "Your move" : `${capitalised(view.turn)} to move`;
  if (entry.isMidCapture) {
    const detail = `Taken so far: ${entry.legs?.captured.join(", ")}. The piece must jump again.`;
    return { status: "Keep capturing", detail, action: ["Take back", () => entry.takeBackLeg()] };
  }
  if (hint === "asked") return { status, detail: "Looking for the best move…" };
  if (hint) return { status: `Try ${hint.text}`, detail: `It ${hint.gain}. The line is ${hint.line.join(" ")}.` };
  const detail = aboutGame(session, view);
  return { status, detail, action: backToMainLine(session, view) };
}

/** @type {(session: Session) => Message} */
function message(session) {
  const { game, view, activity, capture } = session;
  if (activity === "offline" || !view)
    return { status: NO_ANSWER, detail: "Is the program still running? The game goes on when it is back." };
  /** @type {Message["action"]} */
  const pause =
    game.mode === "watch" && !game.isPaused ? ["Pause", () => session.change({ isPaused: true })] : undefined;
  if (capture) {
    const { route, legs } = capture;
    return {
      status: route.text,
      detail: `Takes ${route.captured[legs - 1]}${legs < route.captured.length ? ", and goes on…" : "."}`,
      action: pause,
    };
  }
  if (view.result) return ending(session, view, view.result);
  if (session.awaitsPerson) return personsTurn(session, view);

  const [side, isAtEnd] = [capitalised(view.turn), view.nodes[view.node].next === null];
  if (activity === "idle") {
    const detail = aboutGame(session, view) || "The computer waits until you let it go on.";
    return { status: `${side} to move`, detail, action: [isAtEnd ? "Go on" : "Play on", () => session.playOn()] };
  }
  return { status: `${game.mode === "watch" ? side : "The computer"} is thinking…`, action: pause };
}

/** @type {(ply: Ply) => string} */
function spoken({ side, squares, captured, crowns }) {
  const taking = captured.length > 0 ? `, taking ${captured.join(" and ")}` : "";
  return sentence(`${side} moved from ${squares.join(" to ")}${taking}${crowns ? ", and was crowned" : ""}`);
}

/** @param {Session} session */
export function attachStatus(session) {
  /** @type {Message["action"]} */
  let action;
  onClick("action", () => action?.[1]());
  session.addEventListener("change", () => {
    setText("refusal", session.refusal.text);
    setText("not-stored", session.isStored ? "" : NOT_STORED);
    // Between two positions the old words stay, which saves a flicker.
    if (["loading", "showing"].includes(session.activity) && !session.capture) return;
    const shown = message(session);
    const last = session.view?.last;
    const lastMove = last && !session.capture ? spoken(last) : "";
    const news = last ? sentence(`${last.side} played ${last.text}`) : session.awaitsPerson ? HOW_TO_MOVE : "";
    const comment = session.capture ? "" : (session.view?.comments.join("\n").trim() ?? "");
    const detail = session.refusal.text ? "" : shown.detail || session.notice || (comment ? "" : news);
    action = shown.action;
    setText("announcement", lastMove);
    setText("status", shown.status);
    setText("detail", detail);
    if (byId("comment").textContent !== comment) byId("comment").scrollTop = 0;
    setText("comment", comment);
    setText("action", action?.[0] ?? "");
    if (!action && document.activeElement === byId("action")) find("#board [tabindex='0']", HTMLElement).focus();
    byId("action").hidden = !action;
    byId("status-card").classList.toggle("is-over", Boolean(session.view?.result) && !session.capture);
  });
}
