// Loading a game or a position. A file goes to the server as bytes, so the server detects its encoding.

import * as api from "../api.js";
import { byId, find, onClick, sentence, setText } from "../dom.js";
import { dialog } from "./dialogs.js";

/** @import { Session } from "../session.js" */

/** @type {(messages: string[]) => string} */
const sentences = (messages) => messages.map(sentence).join(" ");

/** @param {Session} session */
export function attachLoad(session) {
  const [text, file] = [find("#load-text", HTMLTextAreaElement), find("#load-file", HTMLInputElement)];
  const choice = find("#load-game", HTMLSelectElement);

  const startOver = () => {
    byId("load-choice").hidden = true;
    choice.replaceChildren();
    setText("load-problem", "");
  };

  const load = async () => {
    const isChosen = choice.options.length > 0;
    const contents = file.files?.[0] ?? new Blob([text.value]);
    const { titles, game, source, faults, warnings } = await api.importFile(
      contents,
      session.state.game.variant,
      Math.max(choice.selectedIndex, 0),
    );
    if (titles.length > 1 && !isChosen) {
      titles.forEach((title, index) => choice.append(new Option(`${index + 1}. ${title}`)));
      byId("load-choice").hidden = false;
      setText("load-problem", sentences(warnings));
      return choice.focus();
    }
    if (!game) return setText("load-problem", sentences(faults) || "That game has no position to start from.");
    dialog("load").close();
    // A recorded game is there to be read first, so the computer keeps out of it.
    session.begin(game, source, sentences([...faults, ...warnings]), source ? { mode: "people", ply: 0 } : {});
  };

  const loadOrExplain = () =>
    load().catch((error) =>
      setText(
        "load-problem",
        error instanceof api.Refusal
          ? sentence(error.message)
          : "That could not be read, or Crownhead does not answer.",
      ),
    );

  onClick("open-load", () => {
    text.value = file.value = "";
    startOver();
    dialog("load").showModal();
  });
  text.addEventListener("input", () => {
    file.value = "";
    startOver();
  });
  file.addEventListener("change", () => {
    startOver();
    if (file.files?.length) loadOrExplain();
  });
  onClick("load-confirm", loadOrExplain);
}
