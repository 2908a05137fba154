// Who plays, under which rules, and what is shown.

import { byId, capitalised, find, onClick, setText } from "../dom.js";
import { fromRecord, withNoMoves } from "../games.js";
import { opponent } from "../seats.js";
import { confirmed, mayLeave } from "./dialogs.js";

/** @import { Session } from "../session.js" */
/** @import { Seats } from "../types.js" */

/** Regicide is a variant to the server, and a switch on English draughts to the player. */
const [ENGLISH, REGICIDE] = ["english", "english-regicide"];
const LEVEL_NAMES = ["Novice", "Beginner", "Casual", "Keen", "Club", "Strong", "Expert"];
const SWITCHES = /** @type {const} */ ([
  ["shows-moves", "showsMoves"],
  ["shows-numbers", "showsNumbers"],
  ["shows-analysis", "showsAnalysis"],
]);

/** @type {(id: string) => HTMLInputElement} */
const input = (id) => find(`#${id}`, HTMLInputElement);
/** @type {(id: string) => HTMLSelectElement} */
const select = (id) => find(`#${id}`, HTMLSelectElement);

/** @type {(session: Session) => boolean} A finished game of the user's keeps its players. */
const hasFixedSeats = ({ game }) => game.isOver && game.origin !== "file";

/**
 * @param {Session} session
 * @param {string} variant
 * @param {string | null} fen
 * @param {Partial<Seats>} [changes]
 */
function start(session, variant, fen, changes) {
  const { game, settings } = session;
  // Loading chose this game's players, and not the user.
  const isLoaded = game.origin === "file" || (game.origin === "position" && !fen);
  const { mode, side } = isLoaded ? settings : game;
  const chosen = { mode, side, level: game.level, ...changes };
  session.prefer({ ...(!fen && chosen), ...changes });
  session.open(fromRecord(withNoMoves(variant, fen), chosen), "", fen ? "position" : "start");
}

/** @type {(session: Session) => string | null} The position that the user set up, if this game began from one. */
const pastedFen = ({ game, view }) => (game.origin === "position" && view?.start?.fen) || null;

/**
 * @param {Session} session
 * @param {string} family A variant, with English standing for regicide too.
 * @param {boolean} wantsRegicide
 * @param {string | null} [fen]
 */
async function startAnew(session, family, wantsRegicide, fen = null) {
  if (!(await mayLeave(session, "start a new one", "New game"))) return show(session);
  session.prefer({ wantsRegicide });
  start(session, family === ENGLISH && wantsRegicide ? REGICIDE : family, fen);
}

/** @param {Session} session */
async function changeSides(session) {
  const { game } = session;
  const side = opponent(game.side);
  const question = `Start a new game as ${capitalised(side)}? This one stays under Games.`;
  const ask = () =>
    game.isEdited || game.isOver ? confirmed(question, "New game", game.isOver ? "" : "Swap sides") : "yes";
  const answer = game.origin === "file" ? "other" : await ask();
  if (answer === "yes") return start(session, game.variant, pastedFen(session), { side, mode: "computer" });
  if (!answer) return show(session);
  session.withNodes(() => {
    // The computer may have ended the game while the question was open.
    if (hasFixedSeats(session)) return changeSides(session);
    session.prefer({ side });
    session.change({ side, isFlipped: false, isPaused: game.isPaused || game.origin === "file" });
  });
}

/** @type {(session: Session, mode: Seats["mode"]) => Promise<void>} */
async function changeMode(session, mode) {
  const { game, nodes } = session;
  if (hasFixedSeats(session)) {
    const isWanted = await confirmed("Start a new game with these players?", "New game");
    return isWanted ? start(session, game.variant, null, { mode }) : show(session);
  }
  // In somebody else's game the user has no side yet, and takes the one to move.
  const side = (game.origin === "file" && nodes?.[game.node].turn) || game.side;
  session.prefer({ mode });
  // The computer takes over a game under way only when it is told to go on.
  session.change({ mode, side, isPaused: game.isEdited || game.origin !== "start" });
}

/** @type {(session: Session, level: number) => void} */
function changeLevel(session, level) {
  // A search that is under way begins again at the new level.
  if (session.activity === "thinking") session.change({ level });
  else session.adjust({ level });
  session.prefer({ level });
}

/** @param {Session} session */
function show(session) {
  const { game, settings, setup } = session;
  const { mode, side, level } = game;
  const isEnglish = [ENGLISH, REGICIDE].includes(game.variant);
  const levelName = `${level} · ${level === setup.levels ? "Full strength" : LEVEL_NAMES[level - 1]}`;
  select("mode").value = mode;
  find(`#sides [value=${side}]`, HTMLInputElement).checked = true;
  find("#sides", HTMLFieldSetElement).disabled = mode !== "computer";
  Object.assign(input("level"), { value: String(level), ariaValueText: levelName, disabled: mode === "people" });
  setText("level-name", levelName);
  select("variant").value = isEnglish ? ENGLISH : game.variant;
  Object.assign(input("regicide"), { checked: game.variant === REGICIDE, disabled: !isEnglish });
  for (const [id, setting] of SWITCHES) input(id).checked = settings[setting];
  if (settings.theme) document.documentElement.dataset.theme = settings.theme;
}

/** @param {Session} session */
export function attachSettings(session) {
  const { settings, setup } = session;
  input("level").max = String(setup.levels);
  select("variant").append(
    ...setup.variants.filter(({ name }) => name !== REGICIDE).map(({ title, name }) => new Option(title, name)),
  );

  /** @type {(id: string, act: () => unknown) => void} */
  const onChange = (id, act) => byId(id).addEventListener("change", act);
  onChange("mode", () => {
    const mode = /** @type {Seats["mode"]} */ (select("mode").value);
    session.withNodes(() => changeMode(session, mode));
  });
  onChange("sides", () => changeSides(session));
  byId("level").addEventListener("input", () => changeLevel(session, input("level").valueAsNumber));
  onChange("variant", () => startAnew(session, select("variant").value, settings.wantsRegicide));
  onChange("regicide", () => startAnew(session, ENGLISH, input("regicide").checked, pastedFen(session)));
  onClick("new-game", () => {
    const { disabled, checked } = input("regicide");
    return startAnew(session, select("variant").value, disabled ? settings.wantsRegicide : checked);
  });
  for (const [id, setting] of SWITCHES) onChange(id, () => session.prefer({ [setting]: input(id).checked }));
  onClick("theme", () => {
    const isDark = settings.theme ? settings.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    session.prefer({ theme: isDark ? "light" : "dark" });
  });
  session.addEventListener("change", () => show(session));
}
