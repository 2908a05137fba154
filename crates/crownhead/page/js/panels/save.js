// Saving the game as PDN, and the position as FEN.

import * as api from "../api.js";
import { capitalised, find, onClick, setText } from "../dom.js";
import { dialog } from "./dialogs.js";
import { playerName } from "./players.js";

/** @import { Session } from "../session.js" */

/** @type {(session: Session) => [string, string][]} */
function newTags(session) {
  const today = new Date();
  const date = [today.getFullYear(), today.getMonth() + 1, today.getDate()].map((part) =>
    String(part).padStart(2, "0"),
  );
  const sides = /** @type {const} */ (["black", "white"]);
  /** @type {[string, string][]} */
  const players = sides.map((side) => [capitalised(side), session.isPerson(side) ? "?" : playerName(session, side)]);
  return [["Date", date.join(".")], ...players];
}

/** @param {Session} session */
export function attachSave(session) {
  const [pdn, fen] = [find("#save-pdn", HTMLTextAreaElement), find("#save-fen", HTMLInputElement)];

  onClick("open-save", async () => {
    const { game, source } = session.state;
    fen.value = session.view?.fen ?? "";
    pdn.value = await api.exportPdn(game, source?.pdn ?? null, source ? [] : newTags(session)).catch(() => "");
    setText("save-note", pdn.value ? "" : "Crownhead does not answer, so there is no PDN yet.");
    dialog("save").showModal();
  });

  /** @type {(field: HTMLTextAreaElement | HTMLInputElement) => Promise<void>} */
  const copy = async (field) => {
    field.select();
    const note = await navigator.clipboard.writeText(field.value).then(
      () => "Copied.",
      () => "It is selected, and ready to copy.",
    );
    setText("save-note", note);
  };
  onClick("copy-pdn", () => copy(pdn));
  onClick("copy-fen", () => copy(fen));
  onClick("download", () => {
    const href = URL.createObjectURL(new Blob([pdn.value], { type: "text/plain" }));
    Object.assign(document.createElement("a"), { href, download: "game.pdn" }).click();
    URL.revokeObjectURL(href);
  });
}
