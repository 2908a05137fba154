import assert from "node:assert/strict";
import { test } from "node:test";
import { serve, table } from "./harness.js";

const open = table();

async function afterOneMoveEach(t, options) {
  const player = await open(t, options);
  await player.drag(9, 13);
  await player.hasPlayed(2);
  return player;
}

async function resign(player) {
  await player.press("Resign");
  await player.page.locator("#confirm-yes").click();
  await player.sees("status", "The computer wins");
}

test("the computer answers a move that is played again after an undo", async (t) => {
  const player = await afterOneMoveEach(t);
  await player.press("Undo");
  await player.settled();
  await player.drag(9, 13);
  await player.page.locator("#moves > button:nth-of-type(2)[aria-current]").waitFor();
  await player.sees("status", "Your move");
});

test("an undo that comes before the move is drawn takes back only that move", async (t) => {
  const player = await open(t, { mode: "people" });
  await player.drag(9, 13);
  await player.hasPlayed(1);
  const held = new Promise((hold) => player.page.route("**/api/tree", hold, { times: 1 }));
  await player.drag(24, 20);
  const route = await held;
  await player.press("Undo");
  await route.continue();
  await player.hasPlayed(2);
  assert.equal(await player.page.locator("#moves [aria-current]").textContent(), "9-13");
});

test("resigning from an earlier move keeps the later ones, and the winner stays the winner", async (t) => {
  const player = await afterOneMoveEach(t);
  await player.press("Go to the start");
  await player.settled();
  await resign(player);
  assert.equal((await player.moves()).length, 2);
  await player.page.getByRole("radio", { name: "White" }).click();
  await player.sees("confirm", "new game as White");
  await player.page.keyboard.press("Escape");
  await player.page.locator("#sides [value=black]:checked").waitFor();
  assert.equal(await player.text("status"), "The computer wins");
});

test("a finished game keeps its players and its level, wherever the user stands in it", async (t) => {
  const player = await afterOneMoveEach(t);
  await resign(player);
  await player.press("Previous move");
  await player.settled();
  await player.page.getByRole("radio", { name: "White" }).click();
  assert.ok(await player.page.locator("#confirm-other").isHidden());
  await player.press("Cancel");
  await player.page.getByRole("slider").fill("7");
  await player.press("Go to the end");
  await player.sees("status", "The computer wins");
  await player.sees("player-top", "level 3");
  assert.match(await player.pdn(), /\[White "Crownhead, level 3"\] \[Result "0-1"\]/);
  await player.press("Play again");
  await player.sees("player-top", "level 7");
});

test("the other side starts afresh before the user has moved, and asks afterwards", async (t) => {
  const player = await open(t);
  await player.select("Variant", "international");
  await player.hasPlayed(1);
  await player.page.getByRole("radio", { name: "White" }).click();
  await player.page.locator("#moves:empty").waitFor();
  await player.sees("status", "Your move");
  await player.drag(32, 28);
  await player.hasPlayed(2);
  await player.page.getByRole("radio", { name: "Black" }).click();
  await player.press("Cancel");
  await player.page.locator("#sides [value=white]:checked").waitFor();
  assert.equal((await player.moves()).length, 2);
  await player.page.getByRole("radio", { name: "Black" }).click();
  await player.press("Swap sides");
  await player.hasPlayed(3);
  assert.equal((await player.games()).length, 1);
});

test("arrows and letters belong to a slider or a list that has the focus", async (t) => {
  const player = await afterOneMoveEach(t);
  const pieces = await player.pieces();
  await player.page.getByRole("slider").click();
  const level = Number(await player.page.getByRole("slider").inputValue());
  for (const key of ["ArrowLeft", "u"]) await player.page.keyboard.press(key);
  await player.sees("level-name", String(level - 1));
  await player.page.getByRole("combobox", { name: "Players" }).focus();
  await player.page.keyboard.press("u");
  await player.settled();
  assert.deepEqual(await player.pieces(), pieces);
  await player.click(17);
  await player.page.keyboard.press("ArrowLeft");
  await player.sees("action", "Play on");
});

test("flipping the board keeps a half-entered capture", async (t) => {
  const player = await open(t, { mode: "people", fen: "B:W14,23,32:B9" });
  await player.drag(9, 18);
  await player.sees("status", "Keep capturing");
  await player.press("Flip");
  await player.drag(18, 27);
  await player.sees("moves", "9x18x27");
});

test("a piece that has snapped back is picked up by the next click", async (t) => {
  const player = await open(t);
  await player.drag(11, 20);
  await player.sees("refusal", "too far");
  await player.click(11, 15);
  await player.sees("moves", "11-15");
});

test("a level on the command line keeps the saved game", async (t) => {
  const first = await serve("--port=0");
  const player = await afterOneMoveEach(t, { url: first.url });
  await first.stop();
  t.after((await serve(`--port=${first.port}`, "--level=5")).stop);
  await player.page.reload();
  await player.hasPlayed(2);
  assert.equal(await player.text("level-name"), "5 · Club");
});
