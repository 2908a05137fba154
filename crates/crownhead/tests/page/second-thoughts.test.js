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
  const held = await player.hold("tree");
  await player.drag(24, 20);
  const route = await held();
  await player.press("Undo");
  await route.continue();
  await player.hasPlayed(2);
  assert.equal(await player.current(), "9-13");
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

test("a slider or a list that has the focus keeps its arrows, and F there flips the board", async (t) => {
  const player = await afterOneMoveEach(t);
  await player.page.getByRole("slider").click();
  const level = Number(await player.page.getByRole("slider").inputValue());
  await player.page.keyboard.press("ArrowLeft");
  await player.sees("level-name", String(level - 1));
  assert.equal(await player.current(), (await player.moves())[1]);
  await player.page.getByRole("combobox", { name: "Variant" }).press("f");
  assert.equal(await player.page.locator("#variant").inputValue(), "english");
  await player.sees("player-top", "You");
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

test("a piece that is dropped on a light square, or let go by Backspace in a drag, is back at home", async (t) => {
  const player = await open(t, { mode: "people" });
  const placeOf11 = () => player.page.locator('.piece[data-on="11"]').getAttribute("style");
  const home = await placeOf11();
  await player.drag(11, { x: (await player.centre(11)).x, y: (await player.centre(15)).y });
  await player.sees("refusal", "only on the dark squares");
  assert.deepEqual([await player.marked("selected"), await placeOf11()], [[], home]);
  await player.carry(11, 15);
  await player.page.keyboard.press("Backspace");
  await player.page.mouse.up();
  assert.deepEqual([await player.marked("selected"), await placeOf11(), await player.moves()], [[], home, []]);
});

test("a move that is let go before the server has judged it is not played", async (t) => {
  const player = await open(t, { mode: "people" });
  const held = await player.hold("legs");
  await player.click(11, 15);
  const request = await held();
  await player.page.keyboard.press("Escape");
  await request.continue();
  await player.click(9, 13);
  await player.hasPlayed(1);
  assert.deepEqual(await player.moves(), ["9-13"]);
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
