// Saving the game as PDN, and the position as FEN. The page has both, so it needs no server.

import { download, enable, find, onClick, setText } from "../dom.js";
import { dialog, openDialog } from "./dialogs.js";

/** @import { Session } from "../session.js" */

/** @param {Session} session */
export function attachSave(session) {
  const [pdn, fen] = [find("#save-pdn", HTMLTextAreaElement), find("#save-fen", HTMLInputElement)];

  const show = () => {
    const { game, view, nodes } = session;
    [pdn.value, fen.value] = [game.pdn ?? "", (nodes && view?.fen) ?? ""];
    for (const id of ["download", "copy-pdn"]) enable(id, pdn.value !== "");
    enable("copy-fen", fen.value !== "");
    const missing = game.pdn ? "the last move is not in this PDN" : "there is no PDN";
    setText(
      "save-note",
      game.edit && session.activity === "offline" ? `Crownhead does not answer, so ${missing} yet.` : "",
    );
  };
  onClick("open-save", () => {
    show();
    openDialog("save");
  });
  session.addEventListener("position", () => dialog("save").open && show());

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
  onClick("download", () => download("game.pdn", pdn.value));
}
