import assert from "node:assert/strict";
import { test } from "node:test";
import { serve, table } from "./harness.js";

const open = table();

test("hints are off until asked for", async (t) => {
  const player = await open(t, { fen: "B:W18,22,29,32:B5,9,10,11" });
  await player.click(11);
  assert.deepEqual([await player.marked("movable"), await player.marked("destination")], [[], []]);
  await player.toggle("Possible moves");
  assert.deepEqual(
    [await player.marked("movable"), await player.marked("destination")],
    [
      ["10", "11", "9"],
      ["15", "16"],
    ],
  );
});

test("the best move is an arrow, with its line and what it gains", async (t) => {
  const player = await open(t, { fen: "B:W14,16,23,29,30,32:B1,3,4,9,11" });
  assert.equal(await player.page.locator(".arrows *").count(), 0);
  await player.press("Hint");
  await player.sees("status", "Try ");
  const [, move] = (await player.text("status")).split(" ");
  assert.match(await player.text("detail"), new RegExp(`^It (takes|trades) .+\\. The line is ${move} \\d`));
  const [tip, board] = [await player.centre(move.split("x").at(-1)), await player.page.locator("#board").boundingBox()];
  const [x, y] = (await player.page.locator(".arrows polygon").getAttribute("points"))
    .split(/[ ,]/)
    .map((part) => (part * board.width) / 8);
  assert.ok(Math.hypot(board.x + x - tip.x, board.y + y - tip.y) < 2);
});

test("the rules are those of the variant being played", async (t) => {
  const player = await open(t);
  await player.press("Rules");
  await player.sees("rules", "Regicide: a man that captures a king is crowned");
  await player.press("Close");
  await player.select("Variant", "international");
  await player.page.locator(".square").nth(99).waitFor();
  await player.press("Rules");
  await player.sees("rules", "You must choose a capture that takes the most pieces.");
  assert.doesNotMatch(await player.text("rules"), /Regicide/);
});

test("every variant can be played", async (t) => {
  const player = await open(t, { mode: "people" });
  await player.toggle("Possible moves");
  const variants = await player.page
    .locator("#variant option")
    .evaluateAll((options) => options.map(({ value }) => value));
  assert.equal(variants.length, 15);
  for (const variant of variants.slice(1)) {
    await player.select("Variant", variant);
    await player.click((await player.marked("movable"))[0]);
    await player.click((await player.marked("destination"))[0]);
    await player.hasPlayed(1);
    await player.press("New game");
    await player.page.locator("#confirm-yes").click();
    await player.page.locator("#moves:empty").waitFor();
    await player.settled();
  }
});

test("a reload resumes the game and its settings, even while the computer thinks", async (t) => {
  const player = await open(t);
  await player.page.getByRole("slider").fill("8");
  await player.toggle("Square numbers");
  await player.drag(11, 15);
  await player.sees("status", "thinking");
  await player.page.reload();
  await player.hasPlayed(2);
  const [moves, pieces] = [await player.moves(), await player.pieces()];
  await player.page.reload();
  await player.settled();
  assert.deepEqual([await player.moves(), await player.pieces(), moves[0]], [moves, pieces, "11-15"]);
  assert.equal(await player.text("level-name"), "8 · Full strength");
  assert.equal(await player.page.locator(".shows-numbers").count(), 0);
});

test("the game goes on after the server is restarted", async (t) => {
  const first = await serve("--port=0", "--variant=pool", "--moves=11-15 22-18", "--level=1");
  const player = await open(t, { url: first.url });
  assert.deepEqual(await player.moves(), ["11-15", "22-18"]);
  await first.stop();
  await player.drag(15, 22);
  await player.sees("status", "No answer");
  t.after((await serve(`--port=${first.port}`)).stop);
  await player.sees("status", "Your move");
  await player.drag(15, 22);
  await player.hasPlayed(4);
});

test("undo and a new game cancel the search, and the page stays alive meanwhile", async (t) => {
  const player = await open(t);
  await player.page.getByRole("slider").fill("8");
  for (const interrupt of [
    () => player.press("Undo"),
    () => player.press("New game").then(() => player.page.locator("#confirm-yes").click()),
  ]) {
    // The request is held, so that the test does not race the search.
    await player.page.route("**/api/reply", () => {});
    const cancelled = player.page.waitForEvent("requestfailed", (request) => request.url().endsWith("reply"));
    await player.drag(11, 15);
    await player.sees("status", "thinking");
    await interrupt();
    await cancelled;
    await player.sees("status", "Your move");
    assert.ok((await player.pieces()).includes("11 black"));
  }
});

test("the move list, undo and redo step through the game", async (t) => {
  const player = await open(t);
  const start = await player.pieces();
  await player.drag(11, 15);
  await player.hasPlayed(2);
  const end = await player.pieces();
  for (const [step, pieces] of [
    ["Undo", start],
    ["Redo", end],
    ["Go to the start", start],
    ["Go to the end", end],
  ]) {
    await player.press(step);
    await player.settled();
    assert.deepEqual(await player.pieces(), pieces, step);
  }
  await player.page.keyboard.press("ArrowLeft");
  await player.sees("action", "Play on");
  assert.deepEqual(await player.marked("last"), ["11", "15"]);
  await player.press("Undo");
  await player.sees("detail", "keeps the later ones");
  await player.drag(9, 13);
  await player.sees("moves", "9-13");
  await player.hasPlayed(4);
  assert.match(await player.pdn(), /1\. 9-13 \(1\. 11-15 \S+\) 1\.\.\. \S+ \*$/);
});

test("the chosen side is at the bottom until the board is flipped", async (t) => {
  const player = await open(t);
  const isBlackNear = async () => (await player.centre(1)).y > (await player.centre(32)).y;
  assert.ok(await isBlackNear());
  await player.page.getByRole("radio", { name: "White" }).check();
  await player.hasPlayed(1);
  assert.ok(!(await isBlackNear()));
  await player.press("Flip");
  await player.settled();
  assert.ok(await isBlackNear());
});

test("resigning ends the game, and says so", async (t) => {
  const player = await open(t);
  await player.press("Resign");
  await player.page.locator("#confirm-yes").click();
  await player.sees("detail", "White wins, as Black resigned.");
  await player.press("Undo");
  await player.sees("status", "Your move");
});

test("analysis shows a live score and the best lines", async (t) => {
  const player = await open(t);
  await player.toggle("Analysis");
  await player.sees("depth", /depth 1\d/);
  assert.equal(await player.page.locator("#lines li").count(), 3);
  await player.select("Players", "people");
  await player.load("W:WK26,K27:B21,K25");
  await player.sees("score", "White wins in 6");
});

test("the computer plays itself until it is paused", async (t) => {
  const player = await open(t);
  await player.page.getByRole("combobox", { name: "Players" }).selectOption("watch");
  await player.page.locator("#moves button").nth(2).waitFor();
  await player.press("Pause");
  await player.sees("action", "Go on");
  await player.page.reload();
  await player.sees("action", "Go on");
});

test("a whole game is played to its end", { timeout: 300_000 }, async (t) => {
  const player = await open(t);
  await player.page.getByRole("slider").fill("6");
  await player.toggle("Possible moves");
  while ((await player.text("status")) === "Your move") {
    const plies = (await player.moves()).length;
    await player.click((await player.marked("movable"))[0]);
    for (let next = await player.marked("destination"); next.length > 0; next = await player.marked("destination")) {
      await player.click(next[0]);
      await player.page
        .locator(`.square.selected[data-square="${next[0]}"], #board:not([data-activity=idle])`)
        .waitFor();
    }
    await player.hasPlayed(plies + 1);
  }
  assert.equal(await player.text("status"), "The computer wins");
  assert.match(await player.text("detail"), /^White wins, as Black (has no pieces left|cannot move)\.$/);
  assert.ok((await player.moves()).length > 20);
});
