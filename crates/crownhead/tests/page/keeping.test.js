// No click, no other tab, and no failure of the storage or the server loses a game.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { serve, table } from "./harness.js";

const open = table();

async function afterOneMove(t, options) {
  const player = await open(t, { mode: "people", ...options });
  await player.drag(11, 15);
  await player.hasPlayed(1);
  return player;
}

test("a second tab's clicks leave the first one's game alone", async (t) => {
  const first = await open(t, { mode: "people" });
  const second = await first.openTab();
  await first.drag(11, 15);
  await first.hasPlayed(1);
  for (const button of ["Switch between light and dark", "Flip", "New game"]) await second.press(button);
  await second.settled();
  await first.toggle("Square numbers");
  await first.reload();
  assert.deepEqual(await first.moves(), ["11-15"]);
  assert.equal(await first.page.locator("html").getAttribute("data-theme"), "dark");
  await second.reload();
  assert.deepEqual(await second.moves(), []);
});

test("two tabs that play on from one game each keep their own", async (t) => {
  const first = await afterOneMove(t);
  const second = await first.openTab();
  await first.drag(23, 19);
  await first.hasPlayed(2);
  await second.drag(24, 20);
  await second.hasPlayed(2);
  for (const tab of [first, second]) await tab.reload();
  assert.deepEqual([(await first.moves())[1], (await second.moves())[1]], ["23-19", "24-20"]);
  assert.equal((await first.games()).length, 2);
});

test("a game that is left stays in the list until it is deleted", async (t) => {
  const player = await afterOneMove(t);
  await player.paste("B:W21:B1");
  await player.sees("confirm", "It stays under Games");
  await player.page.locator("#confirm-yes").click();
  await player.sees("player-top", "1 piece");
  for (const variant of ["russian", "thai"]) await player.select("Variant", variant);
  await player.reload();
  assert.equal((await player.games()).length, 3);
  await player.openGame("1 move");
  assert.deepEqual(await player.moves(), ["11-15"]);
  await player.press("Games");
  await player.page.getByRole("button", { name: /^Delete .*0 moves/ }).click();
  await player.page.locator("#confirm-yes").click();
  await player.page.locator("#game-list li:only-child").waitFor();
});

test("what is no game is refused with its reason, and Cancel stops a load", async (t) => {
  const player = await afterOneMove(t);
  for (const [text, reason] of [
    ['[Event "x"] [Result "1-0"] 1. e4 e5 2. Nf3 Nc6 1-0', "e4"],
    ['[Event "x"]', "no move, no position and no result"],
    ["1. 11-19 22-18", "11-19 cannot be played"],
    ["B:W18,24", "Black has no pieces"],
  ]) {
    await player.paste(text);
    await player.sees("load-problem", reason);
  }
  await player.press("Cancel");
  await player.chooseFile(await readFile(new URL("../../../../docs/images/page.png", import.meta.url)));
  await player.sees("load-problem", "neither a PDN game nor a FEN");

  await player.page.evaluate(() => {
    const send = window.fetch;
    const cancelled = new Promise((resolve) => document.querySelector("#load").addEventListener("close", resolve));
    window.fetch = (...request) => (window.answer = cancelled.then(() => send(...request)));
  });
  await player.paste("1. 9-13 *");
  await player.press("Cancel");
  assert.equal(await player.page.evaluate(() => window.answer.catch(({ name }) => name)), "AbortError");
  assert.deepEqual([await player.moves(), (await player.games()).length], [["11-15"], 1]);
});

test("regicide keeps a pasted position, and other flags keep the game before", async (t) => {
  const first = await serve("--port=0");
  const player = await afterOneMove(t, { url: first.url });
  await player.load("B:WK14,23:B9");
  await player.toggle("Regicide");
  await player.settled();
  assert.deepEqual(await player.pieces(), ["14 white king", "23 white", "9 black"]);
  await first.stop();
  t.after((await serve(`--port=${first.port}`, "--variant=russian")).stop);
  await player.reload();
  assert.equal(await player.square("a1").count(), 1);
  await player.openGame("1 move");
  assert.deepEqual(await player.moves(), ["11-15"]);
});

test("a server that hangs is reported, and the game can be saved without it", async (t) => {
  const server = await serve("--port=0");
  const player = await afterOneMove(t, { url: server.url });
  server.child.kill("SIGSTOP");
  await player.press("Previous move");
  await player.sees("status", "No answer");
  assert.doesNotMatch(await player.text("detail"), /`/);
  await server.stop();
  assert.match(await player.pdn(), /1\. 11-15 \*$/);
});

const FAILURES = {
  full: () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  },
  blocked: () => {
    const get = () => {
      throw new DOMException("blocked", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get });
  },
};

for (const [name, prepare] of Object.entries(FAILURES)) {
  test(`with ${name} storage the page says so, and keeps games while it is open`, async (t) => {
    const player = await afterOneMove(t, { prepare });
    await player.sees("not-stored", "a reload will lose");
    await player.load("B:W21:B1");
    await player.openGame("1 move");
    assert.deepEqual(await player.moves(), ["11-15"]);
  });
}

test("games and settings of version 2 open whole, with an edit that was under way", async (t) => {
  const player = await open(t);
  const tags = '[GameType "21"]\n[Date "2026.01.02"]\n[Black "Crownhead, level 5"]\n[White "?"]\n';
  const game = {
    ...{
      version: 2,
      variant: "english",
      node: 2,
      edit: null,
      resigned: null,
      mode: "computer",
      side: "white",
      level: 5,
    },
    ...{ origin: "start", isEdited: true, isOver: false, isPaused: false, isFlipped: false, notice: "", seed: 7 },
  };
  const stored = {
    "crownhead-settings": { version: 2, mode: "computer", side: "white", level: 1, theme: "dark", launch: "{}" },
    "crownhead-game-a": {
      ...{ ...game, id: "a", summary: "Resigned", savedAt: 1, resigned: "white", isOver: true },
      pdn: `${tags}[Result "1-0"]\n\n1. 11-15 23-19 (1... 22-18) *\n`,
    },
    "crownhead-game-b": {
      ...{ ...game, id: "b", summary: "Moving", savedAt: 2, pdn: `${tags}\n1. 9-13 22-18 *\n` },
      edit: { kind: "play", text: "10-14", promotes: true },
    },
  };
  await player.page.evaluate((stored) => {
    localStorage.clear();
    for (const [key, value] of Object.entries(stored)) localStorage.setItem(key, JSON.stringify(value));
  }, stored);
  await player.reload();
  assert.deepEqual([await player.moves(), await player.text("status")], [["9-13", "22-18", "10-14"], "Your move"]);
  assert.equal(await player.page.locator("html").getAttribute("data-theme"), "dark");
  await player.openGame("Resigned");
  await player.sees("detail", "Black wins, as White resigned");
  assert.deepEqual(await player.moves(), ["11-15", "23-19", "22-18"]);
  await player.sees("player-top", "level 5");
  await player.step("Undo");
  assert.doesNotMatch(await player.pdn(), /Result|Termination/);
});

async function withVersion1(t, saved) {
  const player = await open(t);
  const text = typeof saved === "string" ? saved : JSON.stringify({ version: 1, ...saved });
  await player.page.evaluate((text) => (localStorage.clear(), localStorage.setItem("crownhead", text)), text);
  await player.reload();
  return [player, text];
}

test("a game of version 1 opens with its seats, its settings and its resignation", async (t) => {
  const game = { variant: "russian", fen: null, moves: ["c3-d4", "f6-e5"], resigned: "white" };
  const [player] = await withVersion1(t, { game, ply: 2, mode: "computer", side: "white", level: 5, theme: "dark" });
  await player.reload();
  assert.deepEqual([await player.moves(), (await player.games()).length], [game.moves, 1]);
  await player.sees("detail", "Black wins, as White resigned");
  await player.sees("player-top", "level 5");
  assert.equal(await player.page.locator("html").getAttribute("data-theme"), "dark");
});

test("a loaded game of version 1 keeps its file, and the moves tried in it", async (t) => {
  const record = (...moves) => ({ variant: "english", fen: null, moves, resigned: null });
  const pdn = '[Result "0-1"]\n[GameType "21"]\n\n1. 11-15 {sound} 1... 23-19 (1... 22-18) *\n';
  const source = { pdn, game: record("11-15", "23-19"), tags: [], comments: [] };
  const [player] = await withVersion1(t, { game: record("11-15", "24-20", "8-11"), ply: 2, source, mode: "people" });
  assert.match(await player.pdn(), /"0-1".*\{sound\} 1\.\.\. 23-19 \(1\.\.\. 22-18\) \(1\.\.\. 24-20 2\. 8-11\) \*$/);
  assert.deepEqual(await player.marked("last"), ["20", "24"]);
});

test("a damaged game of version 1 is set aside", async (t) => {
  for (const damaged of ["{", "null", { game: { variant: "russian", moves: ["c3-c4"] }, ply: 1 }]) {
    const [player, text] = await withVersion1(t, damaged);
    await player.sees("detail", "could not be read");
    assert.equal(await player.page.evaluate(() => localStorage.getItem("crownhead-unreadable")), text);
  }
});
