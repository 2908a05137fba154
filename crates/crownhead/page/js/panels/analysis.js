// The live score and the best lines.

import * as api from "../api.js";
import { byId, capitalised, make, sentence, setText } from "../dom.js";

/** @import { Session } from "../session.js" */
/** @import { Analysis, AnalysisLine, Side } from "../types.js" */

/**
 * A line's score for `mover`, in words that name the side ahead, and as Black's share of the gauge.
 * @param {AnalysisLine} line
 * @param {Side} mover
 * @returns {{ words: string, share: number }}
 */
function judge({ score: { kind, value }, exact }, mover) {
  const forMover = { win: Infinity, loss: -Infinity, draw: 0, estimate: value ?? 0 }[kind];
  const forBlack = mover === "black" ? forMover : -forMover;
  const leader = capitalised(forBlack > 0 ? "black" : "white");
  const win = `${leader} wins${value === null ? "" : ` in ${exact ? "" : "at most "}${Math.ceil(value / 2)}`}`;
  const estimate = forBlack === 0 ? "Level" : `${leader} +${(Math.abs(forBlack) / 100).toFixed(2)}`;
  return { words: { win, loss: win, draw: "Drawn", estimate }[kind], share: 1 / (1 + Math.exp(-forBlack / 120)) };
}

/** @type {(analysis: Analysis, mover: Side) => void} */
function show({ depth, lines }, mover) {
  const best = judge(lines[0], mover);
  setText("score", best.words);
  setText("depth", `depth ${depth}`);
  byId("gauge").style.width = `${100 * best.share}%`;
  byId("lines").replaceChildren(
    ...lines.map((line) => make("li", "", make("b", "", judge(line, mover).words), line.pv.join(" "))),
  );
}

/** @type {(words: string, winner?: Side | null) => void} */
function clear(words, winner) {
  setText("score", words);
  byId("gauge").style.width = winner ? { black: "100%", white: "0%" }[winner] : "50%";
  setText("depth", "");
  byId("lines").replaceChildren();
}

/** @param {Session} session */
export function attachAnalysis(session) {
  let controller = new AbortController();

  const restart = () => {
    const { view, settings, activity } = session;
    controller.abort();
    controller = new AbortController();
    byId("analysis").hidden = !settings.showsAnalysis;
    if (!settings.showsAnalysis || !view || (activity !== "idle" && activity !== "thinking")) return;
    if (view.result) return clear("The game is over", view.result.winner);
    const signal = AbortSignal.any([controller.signal, session.signal]);
    api
      .analyse(session.gameSoFar, (analysis) => show(analysis, view.turn), signal)
      .catch((error) => {
        if (signal.aborted) return;
        clear(error instanceof api.Refusal ? sentence(error.message) : "No answer");
        setTimeout(() => signal.aborted || restart(), api.RETRY_MS);
      });
  };

  session.addEventListener("position", restart);
  session.addEventListener("change", () => byId("analysis").hidden === session.settings.showsAnalysis && restart());
}
