import * as api from "./api.js";
import { Board } from "./board/board.js";
import { followKeyboard } from "./board/keyboard.js";
import { followPointer } from "./board/pointer.js";
import { attachAnalysis } from "./panels/analysis.js";
import { attachDialogs } from "./panels/dialogs.js";
import { attachLoad } from "./panels/load.js";
import { attachMarks } from "./panels/marks.js";
import { attachMoves } from "./panels/moves.js";
import { attachPlayers } from "./panels/players.js";
import { attachSave } from "./panels/save.js";
import { attachSettings } from "./panels/settings.js";
import { attachStatus } from "./panels/status.js";
import { attachTools } from "./panels/tools.js";
import { Session } from "./session.js";
import * as storage from "./storage.js";

const setup = await api.setup();
const { state, problem } = storage.load(setup);
const board = new Board();
const session = new Session(setup, state, board);

followPointer(board, session.entry);
followKeyboard(board, session.entry);
const panels = [
  attachMarks,
  attachStatus,
  attachPlayers,
  attachMoves,
  attachTools,
  attachAnalysis,
  attachSettings,
  attachDialogs,
  attachLoad,
  attachSave,
];
for (const attach of panels) attach(session);

session.notice = problem;
session.change({});
