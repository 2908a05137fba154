// Who plays, under which rules, and what is shown.

import { byId, capitalised, find, onClick, setText } from "../dom.js";
import { confirmed } from "./dialogs.js";

/** @import { Session } from "../session.js" */
/** @import { GameRecord, State } from "../types.js" */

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

/** @type {(variant: string) => GameRecord} */
const newGame = (variant) => ({ variant, fen: null, moves: [], resigned: null });

/**
 * Starts a game, unless that would lose one that the player wants to keep.
 * @param {Session} session
 * @param {string} family A variant, with English standing for regicide too.
 * @param {boolean} wantsRegicide
 */
async function startAnew(session, family, wantsRegicide) {
  const { view, state, isPerson } = session;
  const isUnderWay = !view?.ending && view?.plies.some(({ side }) => isPerson(side));
  if (isUnderWay && !(await confirmed("Leave this game and start a new one?", "New game"))) return show(session);
  const variant = family === ENGLISH && wantsRegicide ? REGICIDE : family;
  const mode = state.source && state.mode === "people" ? "computer" : state.mode;
  session.begin(newGame(variant), null, "", { wantsRegicide, mode });
}

/**
 * A finished game keeps its players, so there the other side means another game.
 * @param {Session} session
 */
async function changeSides(session) {
  const { state, view } = session;
  const side = state.side === "black" ? "white" : "black";
  if (!view?.result) return session.change({ side, isFlipped: false });
  if (!(await confirmed(`Start a new game as ${capitalised(side)}?`, "New game"))) return show(session);
  session.begin(newGame(state.game.variant), null, "", { side, isFlipped: false });
}

/** @param {Session} session */
function show({ state, setup }) {
  const isEnglish = [ENGLISH, REGICIDE].includes(state.game.variant);
  const levelName = `${state.level} · ${state.level === setup.levels ? "Full strength" : LEVEL_NAMES[state.level - 1]}`;
  select("mode").value = state.mode;
  find(`#sides [value=${state.side}]`, HTMLInputElement).checked = true;
  find("#sides", HTMLFieldSetElement).disabled = state.mode !== "computer";
  Object.assign(input("level"), {
    value: String(state.level),
    ariaValueText: levelName,
    disabled: state.mode === "people",
  });
  setText("level-name", levelName);
  select("variant").value = isEnglish ? ENGLISH : state.game.variant;
  Object.assign(input("regicide"), { checked: state.game.variant === REGICIDE, disabled: !isEnglish });
  for (const [id, setting] of SWITCHES) input(id).checked = state[setting];
  if (state.theme) document.documentElement.dataset.theme = state.theme;
}

/** @param {Session} session */
export function attachSettings(session) {
  const { state, setup } = session;
  input("level").max = String(setup.levels);
  select("variant").append(
    ...setup.variants.filter(({ name }) => name !== REGICIDE).map(({ title, name }) => new Option(title, name)),
  );

  /** @type {(id: string, act: () => unknown) => void} */
  const onChange = (id, act) => byId(id).addEventListener("change", act);
  onChange("mode", () =>
    session.change({ mode: /** @type {State["mode"]} */ (select("mode").value), isPaused: false }),
  );
  onChange("sides", () => changeSides(session));
  byId("level").addEventListener("input", () => session.adjust({ level: input("level").valueAsNumber }));
  onChange("variant", () => startAnew(session, select("variant").value, state.wantsRegicide));
  onChange("regicide", () => startAnew(session, ENGLISH, input("regicide").checked));
  onClick("new-game", () =>
    startAnew(
      session,
      select("variant").value,
      input("regicide").disabled ? state.wantsRegicide : input("regicide").checked,
    ),
  );
  for (const [id, setting] of SWITCHES) onChange(id, () => session.adjust({ [setting]: input(id).checked }));
  onClick("theme", () => {
    const isDark = state.theme ? state.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    session.adjust({ theme: isDark ? "light" : "dark" });
  });
  session.addEventListener("change", () => show(session));
}
