// Whose turn it is, what just happened, and the one thing to do about it.

import { byId, capitalised, find, onClick, sentence, setText } from "../dom.js";

/** @import { Session } from "../session.js" */
/** @import { Ply, Result } from "../types.js" */
/** @typedef {{ status: string, detail?: string, action?: [string, () => void] }} Message */

const HOW_TO_MOVE = "Drag a piece, or click it and then its square.";

/** @type {(session: Session, result: Result) => Message} */
function ending({ state }, { winner, text }) {
  const against = winner === state.side ? "You win" : "The computer wins";
  const status = winner === null ? "Draw" : state.mode === "computer" ? against : `${capitalised(winner)} wins`;
  return { status, detail: sentence(text), action: ["Play again", () => byId("new-game").click()] };
}

/** @type {(session: Session) => Message["action"]} */
function backToSource(session) {
  const [{ source }, ply] = [session.state, session.partsFromSource];
  if (!source || ply >= source.game.moves.length) return undefined;
  return ["Back to the loaded game", () => session.change({ game: source.game, ply })];
}

/** @type {(session: Session) => string} */
function recordedResult({ state, partsFromSource }) {
  const result = state.source?.tags.find(([name]) => name.toLowerCase() === "result")?.[1] ?? "";
  return partsFromSource === Infinity && /\d/.test(result) ? `The game ends here, with the result ${result}.` : "";
}

/** @type {(session: Session) => Message} */
function personsTurn(session) {
  const { state, view, entry, hint, isAtEnd, notice } = session;
  const status = state.mode === "computer" ? "Your move" : `${capitalised(view?.turn ?? "")} to move`;
  if (entry.isMidCapture) {
    const detail = `Taken so far: ${entry.legs?.captured.join(", ")}. The piece must jump again.`;
    return { status: "Keep capturing", detail, action: ["Take back", () => entry.takeBackLeg()] };
  }
  if (hint === "asked") return { status, detail: "Looking for the best move…" };
  if (hint)
    return { status: `Try ${hint.text}`, detail: `It ${hint.gain}. The line is ${hint.line.slice(0, 7).join(" ")}.` };
  const detail = notice || (isAtEnd ? recordedResult(session) : "A new move here replaces the later ones.");
  return { status, detail, action: backToSource(session) };
}

/** @type {(session: Session) => Message} */
function message(session) {
  const { state, view, activity, capture } = session;
  if (activity === "offline")
    return {
      status: "No answer from Crownhead",
      detail: "Is `crownhead play` still running? The game is safe, and goes on when it is back.",
    };
  /** @type {(isPaused: boolean) => void} */
  const go = (isPaused) => session.change({ game: session.gameSoFar, isPaused });
  /** @type {Message["action"]} */
  const pause = state.mode === "watch" && session.isAtEnd && !state.isPaused ? ["Pause", () => go(true)] : undefined;
  if (capture) {
    const { route, legs } = capture;
    return {
      status: route.text,
      detail: `Takes ${route.captured[legs - 1]}${legs < route.captured.length ? ", and goes on…" : "."}`,
      action: pause,
    };
  }
  if (view?.result) return ending(session, view.result);
  if (session.awaitsPerson) return personsTurn(session);

  const side = capitalised(view?.turn ?? "");
  if (activity === "idle")
    return { status: `${side} to move`, action: [session.isAtEnd ? "Go on" : "Play on", () => go(false)] };
  return { status: `${state.mode === "watch" ? side : "The computer"} is thinking…`, action: pause };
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
    // Between two positions the old words stay, which saves a flicker.
    if (session.activity === "loading" || (session.activity === "showing" && !session.capture)) return;
    const shown = message(session);
    const last = session.view?.plies[session.state.ply - 1];
    const lastMove = last && !session.capture ? spoken(last) : "";
    const news = last ? sentence(`${last.side} played ${last.text}`) : session.awaitsPerson ? HOW_TO_MOVE : "";
    const detail = session.refusal.text ? "" : shown.detail || session.notice || news;
    action = shown.action;
    setText("announcement", lastMove);
    setText("status", shown.status);
    setText("detail", detail);
    setText("action", action?.[0] ?? "");
    if (!action && document.activeElement === byId("action")) find("#board [tabindex='0']", HTMLElement).focus();
    byId("action").hidden = !action;
    byId("status-card").classList.toggle("is-over", Boolean(session.view?.result) && !session.capture);
  });
}
