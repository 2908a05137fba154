// The server's routes. The page knows no rule, and asks these instead.

/** @import { Analysis, BestMove, GameRecord, Imported, ImportOptions, Legs, MoveValue, SavedGame, Setup, View } from "./types.js" */

/** The server's reason for refusing a request. */
export class Refusal extends Error {
  /** @param {{ code: string, message: string, squares: string[] }} error */
  constructor({ code, message, squares }) {
    super(message);
    this.code = code;
    this.squares = squares;
  }
}

/** How long the page waits before it asks a silent or busy server again. */
export const RETRY_MS = 1500;
/** A server that takes longer than this over an answer is taken to hang. */
const PATIENCE_MS = 6000;
const IMPORT_PATIENCE_MS = 30_000;

/**
 * @param {string} route
 * @param {RequestInit} [options]
 * @param {number} [patienceMs]
 * @returns {Promise<Response>}
 */
async function request(route, options, patienceMs = PATIENCE_MS) {
  // Not AbortSignal.timeout, which would also end an answer that streams.
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), patienceMs);
  const signal = AbortSignal.any(options?.signal ? [options.signal, late.signal] : [late.signal]);
  const response = await fetch(`api/${route}`, { ...options, signal }).finally(() => clearTimeout(timer));
  if (!response.ok) throw new Refusal((await response.json()).error);
  return response;
}

/**
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>}
 */
function post(route, body, signal) {
  const headers = { "Content-Type": "application/json" };
  return request(route, { method: "POST", headers, body: JSON.stringify(body), signal });
}

/** @type {() => Promise<Setup>} */
export const setup = async () => (await request("setup")).json();

/** @type {(game: SavedGame, tags: [string, string][], signal?: AbortSignal) => Promise<View>} */
export const tree = async ({ variant, pdn, node, edit, resigned }, tags, signal) =>
  (await post("tree", { variant, pdn, node, edit, resigned, tags }, signal)).json();

/** @type {(game: GameRecord, squares: string[], signal: AbortSignal) => Promise<Legs>} */
export const legs = async (game, squares, signal) => (await post("legs", { game, squares }, signal)).json();

/** @type {(game: GameRecord, level: number, seed: number, signal: AbortSignal) => Promise<BestMove>} */
export const reply = async (game, level, seed, signal) => (await post("reply", { game, level, seed }, signal)).json();

/** @type {(game: GameRecord, signal: AbortSignal) => Promise<BestMove>} */
export const hint = async (game, signal) => (await post("hint", { game }, signal)).json();

/** @type {(game: GameRecord, signal: AbortSignal) => Promise<MoveValue[]>} */
export const tables = async (game, signal) => (await post("tables", { game }, signal)).json();

/** @type {(file: Blob, options: ImportOptions, signal?: AbortSignal) => Promise<Imported>} */
export async function importFile(body, options, signal) {
  const given = Object.entries(options).filter(([, value]) => value !== "");
  const route = `import?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
  return (await request(route, { method: "POST", body, signal }, IMPORT_PATIENCE_MS)).json();
}

/**
 * Reports each depth of a search, until it ends or `signal` stops it.
 * @param {GameRecord} game
 * @param {(analysis: Analysis) => void} report
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export async function analyse(game, report, signal) {
  const { body } = await post("analysis", { game }, signal);
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader?.read(); chunk?.done === false; chunk = await reader?.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    const latest = lines.at(-1);
    if (latest && !signal.aborted) report(JSON.parse(latest));
  }
}
