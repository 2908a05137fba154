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
  await player.page.locator("#moves button:nth-of-type(2)[aria-current]").waitFor();
  await player.sees("status", "Your move");
});

test("an undo that comes before the move is drawn takes back only that move", async (t) => {
  const player = await open(t, { mode: "people" });
  await player.drag(9, 13);
  await player.hasPlayed(1);
  await player.page.route("**/api/view", () => {}, { times: 1 });
  const asked = player.page.waitForRequest("**/api/view");
  await player.drag(24, 20);
  await asked;
  await player.press("Undo");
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

test("the keys still step through the game after a setting is clicked", async (t) => {
  const player = await afterOneMoveEach(t);
  await player.page.getByRole("slider").click();
  const level = await player.text("level-name");
  await player.page.keyboard.press("ArrowLeft");
  await player.sees("action", "Play on");
  assert.equal(await player.text("level-name"), level);
});

test("a move can be tried in a loaded game, which then comes back whole", async (t) => {
  const player = await open(t);
  await player.load('[Result "0-1"] 1. 11-15 {sound} 23-19 0-1');
  await player.drag(12, 16);
  await player.press("Back to the loaded game");
  await player.hasPlayed(2);
  await player.sees("moves", "sound");
  await player.press("Go to the end");
  await player.sees("detail", "the result 0-1");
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
