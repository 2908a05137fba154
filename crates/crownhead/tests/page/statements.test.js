// What the page says is true of the board, at every moment.

import assert from "node:assert/strict";
import { test } from "node:test";
import { table } from "./harness.js";

const open = table();

/** Gives a function that takes every text that the status has had since it was last called, even for an instant. */
async function recordStatus({ page }) {
  await page.evaluate(() => {
    const status = document.querySelector("#status");
    const replace = status.replaceChildren.bind(status);
    window.statuses = [];
    status.replaceChildren = (...parts) => (replace(...parts), window.statuses.push(status.textContent));
  });
  return () => page.evaluate(() => window.statuses.splice(0));
}

test("every status during a move is true", async (t) => {
  const player = await open(t);
  const statuses = await recordStatus(player);
  await player.play("11-15");
  assert.deepEqual(await statuses(), ["The computer is thinking…", "Your move"]);

  await player.select("Players", "people");
  await player.load("B:W14,23,32:B1,9");
  await player.settled();
  await statuses();
  await player.drag(9, 18);
  await player.sees("detail", "Taken so far: 14. The piece must jump again.");
  await player.play("18x27");
  assert.deepEqual(await statuses(), ["Keep capturing", "9x18x27", "White to move"]);
  await player.play("32x23", "1-5");
  assert.deepEqual(await statuses(), ["32x23", "Black to move", "White to move"]);
});

test("a hint's words count the captures of the line that it shows", async (t) => {
  const player = await open(t, { fen: "B:W14,23,29,30,K32:B1-4,9" });
  await player.press("Hint");
  await player.sees("status", "Try ");
  const [, taken, given, line] = (await player.text("detail")).match(
    /^It takes (\w+) pieces? and gives up (\w+) pieces?\. The line is (.*)\.$/,
  );
  const captures = (side) =>
    line
      .split(" ")
      .filter((_, ply) => ply % 2 === side)
      .join("")
      .split("x").length - 1;
  assert.deepEqual(
    [taken, given].map((count) => Number(count) || 1),
    [captures(0), captures(1)],
  );
});

test("a game's place in its file is shown only above that game", async (t) => {
  const player = await open(t);
  await player.chooseFile(Buffer.from('[Black "A"] 1. 9-13 *\n[Black "B"] *\n[Black "C"] 1. 11-15 *'));
  await player.page.locator("#load-search").press("Enter");
  await player.sees("moves", "9-13");
  await player.press("Next game of the file");
  await player.sees("refusal", "no move");
  assert.equal(await player.text("file-place"), "Game 1 of 3");
  await player.press("Next game of the file");
  await player.sees("file-place", "Game 3 of 3");
  await player.step("New game");
  assert.ok(await player.page.locator("#file-place").isHidden());
  await player.openGame("C –");
  assert.ok(await player.page.getByText("Game 3 of 3").isVisible());
});

test("a problem does not say that the game ends before it has begun", async (t) => {
  const player = await open(t, { fen: '[GameType "21"] [Result "1-0"] [FEN "B:W21,K5:BK17,K14"] 1-0' });
  await player.settled();
  assert.deepEqual(
    [await player.text("status"), await player.text("detail")],
    ["Black to move", "The result is given as 1-0."],
  );
  assert.doesNotMatch(await player.text("moves"), /ends/);
});

test("a guessed variant is called a guess in every game of a file, and can be corrected", async (t) => {
  const player = await open(t);
  await player.chooseFile(Buffer.from('1. a3-b4 b6-c5 *\n1. c3-d4 *\n[GameType "25"] 1. e3-f4 *'));
  await player.page.locator("#load-search").press("Enter");
  for (const move of ["a3-b4", "c3-d4", "e3-f4"]) {
    if (move !== "a3-b4") await player.press("Next game of the file");
    await player.sees("moves", move);
    assert.equal(/Russian draughts is a guess/.test(await player.text("detail")), move !== "e3-f4", move);
  }
  await player.press("Load");
  const read = player.page.waitForResponse("**/api/import?*");
  await player.page.getByRole("combobox", { name: "Read as" }).selectOption("czech");
  await read;
  await player.page.locator("#load-game").selectOption({ index: 0 });
  await player.page.locator("#load-confirm").click();
  await player.sees("moves", "a3-b4");
  assert.match(await player.pdn(), /GameType "29"/);
  assert.doesNotMatch(await player.text("detail"), /guess/);
});

test("text that is no game gets no advice about encodings", async (t) => {
  const player = await open(t);
  await player.paste("hello");
  await player.sees("load-problem", "neither a PDN game nor a FEN");
  assert.doesNotMatch(await player.text("load-problem"), /UTF|encoding/);
});

test("analysis comes back when the server does, and its gauge follows the result", async (t) => {
  const player = await open(t, { mode: "people", fen: "B:WK29,K30,K32:B1" });
  const error = { code: "busy", message: "4 other analyses are running", squares: [] };
  for (const [fail, words] of [
    [(route) => route.abort(), "No answer"],
    [(route) => route.fulfill({ status: 429, json: { error } }), "4 other"],
  ]) {
    await player.page.route("**/api/analysis", fail);
    await player.toggle("Analysis");
    await player.sees("score", words);
    await player.page.unroute("**/api/analysis");
    await player.sees("score", "White");
    await player.toggle("Analysis");
  }
  await player.toggle("Analysis");
  await player.load("W:W14:B9");
  await player.sees("score", "White wins");
  await player.load("B:W14:B9");
  await player.sees("score", "Black wins");
  await player.press("Resign");
  await player.page.locator("#confirm-yes").click();
  await player.sees("score", "The game is over");
  assert.equal(await player.page.locator("#gauge").evaluate((gauge) => gauge.style.width), "0%");
});
