import assert from "node:assert/strict";
import { test } from "node:test";
import { table } from "./harness.js";

const open = table();
const GAME = `[Black "A"] [White "B"] [Result "0-1"]
{first} 1. 11-15!? ({or} 1. 9-14 {quiet} 22-18 (22-17 $2)) 23-19 $1 {best} /FEN "B:W21,32:B1"/ 1-5 {last} 0-1`;

test("a loaded game is shown whole, and its variations and set-ups can be stepped into", async (t) => {
  const player = await open(t, { fen: GAME });
  assert.deepEqual(await player.moves(), ["11-15!?", "9-14", "22-18", "22-17?", "23-19!", "New position", "1-5"]);
  assert.deepEqual(await player.page.locator(".comment").allTextContents(), ["first", "or", "quiet", "best", "last"]);
  await player.goTo("9-14");
  await player.page.keyboard.press("ArrowRight");
  await player.page.locator("#moves [aria-current]", { hasText: "22-18" }).waitFor();
  await player.page.keyboard.press("ArrowDown");
  await player.page.locator("#moves [aria-current]", { hasText: "22-17" }).waitFor();
  await player.reload();
  assert.deepEqual(await player.marked("last"), ["17", "22"]);
  await player.press("Main line");
  await player.sees("status", "Black to move");
  await player.goTo("New position");
  assert.deepEqual(await player.pieces(), ["1 black", "21 white", "32 white"]);
});

test("a move tried anywhere in a loaded game is a variation, and the result stays", async (t) => {
  const player = await open(t, { fen: '[Result "0-1"] 1. 11-15 {sound} 23-19 0-1' });
  await player.drag(12, 16);
  await player.hasPlayed(3);
  await player.goTo("23-19");
  await player.sees("detail", "the result 0-1");
  assert.equal(await player.page.locator("#resign").getAttribute("aria-disabled"), "true");
  await player.drag(8, 11);
  await player.hasPlayed(5);
  assert.match(
    await player.pdn(),
    /"0-1".* 1\. 11-15 \{sound\} \(1\. 12-16\) 1\.\.\. 23-19 \(1\.\.\. 23-19 2\. 8-11\) \*$/,
  );
});

test("a game runs past a draw that nobody claimed, to its real result", async (t) => {
  const cycles = "1-5 32-28 5-1 28-32 ".repeat(3);
  const player = await open(t, { fen: `[GameType "21"] [FEN "B:WK32:BK1"] ${cycles} 1-0` });
  await player.press("Go to the end");
  await player.sees("detail", "the result 1-0");
  assert.equal((await player.moves()).length, 12);
  await player.drag(1, 6);
  await player.hasPlayed(14);
});

test("a pasted problem waits for the user, whichever side is to move", async (t) => {
  const player = await open(t);
  for (const fen of ["W:W21,32:B1,2", "B:W21,32:B1,2", '[Event "x"] [FEN "W:W21,32:B1,2"] *']) {
    await player.load(fen);
    await player.settled();
    assert.deepEqual([await player.moves(), (await player.marked("can-lift")).length], [[], 2], fen);
  }
});
