import * as api from "./api.js";
import { Board } from "./board/board.js";
import { followKeyboard } from "./board/keyboard.js";
import { followPointer } from "./board/pointer.js";
import { setText } from "./dom.js";
import { firstGame } from "./games.js";
import { migrate } from "./migrate.js";
import { attachAnalysis } from "./panels/analysis.js";
import { attachDialogs } from "./panels/dialogs.js";
import { attachLoad } from "./panels/load.js";
import { attachMarks } from "./panels/marks.js";
import { attachMoves } from "./panels/moves.js";
import { attachPlayers } from "./panels/players.js";
import { attachRecent } from "./panels/recent.js";
import { attachSave } from "./panels/save.js";
import { attachSettings } from "./panels/settings.js";
import { NO_ANSWER, attachStatus } from "./panels/status.js";
import { attachTables } from "./panels/tables.js";
import { attachTools } from "./panels/tools.js";
import { Session } from "./session.js";
import { readSettings } from "./storage.js";

/** @type {(error: unknown) => never} */
function giveUp(error) {
  setText("status", NO_ANSWER);
  setText("detail", "Reload the page when it runs again. Your games are safe.");
  throw error;
}

const setup = await api.setup().catch(giveUp);
const problem = await migrate(setup).catch(giveUp);
const settings = readSettings(setup);
const board = new Board();
const session = new Session(setup, settings, firstGame(setup, settings), board);

followPointer(board, session.entry);
followKeyboard(board, session.entry);
const panels = [
  attachMarks,
  attachStatus,
  attachPlayers,
  attachMoves,
  attachTools,
  attachAnalysis,
  attachTables,
  attachSettings,
  attachDialogs,
  attachLoad,
  attachSave,
  attachRecent,
];
for (const attach of panels) attach(session);

session.open(session.game, problem);
