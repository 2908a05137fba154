// Only a move that is played, or asked for, changes a game.

import assert from "node:assert/strict";
import { test } from "node:test";
import { table } from "./harness.js";

const open = table();
const ANNOTATED = '[Black "A"] [White "B"] 1. 11-15 (1. 9-14) (1. 10-14 22-18 (22-17) 2. 7-10) 23-19 2. 8-11 *';

/** Leaves 9-13 with no reply, as a variation of a game that went another way. */
async function withAbandonedMove(t) {
  const player = await open(t);
  const reply = await player.hold("reply");
  await player.drag(9, 13);
  await reply();
  await player.step("Undo");
  await player.play("11-16");
  await player.hasPlayed(3);
  return player;
}

test("a click on an abandoned move, and a reload there, leave the game as it is", async (t) => {
  const player = await withAbandonedMove(t);
  const before = await player.stored();
  await player.page.locator("#moves button", { hasText: "9-13" }).click();
  await player.page.locator("#moves [aria-current]", { hasText: "9-13" }).waitFor();
  await player.settled();
  await player.reload();
  assert.equal(await player.stored(), before);
  await player.press("Go on");
  await player.hasPlayed(4);
  assert.match(await player.pdn(), /1\. 9-13 \(1\. 11-16/);
});

/** Plays the first legal move that the page marks, leg by leg. */
async function playAny(player, pick) {
  const stored = player.page.waitForResponse("**/api/tree");
  await player.click(pick(await player.marked("movable")));
  await player.page.locator(".square.selected").waitFor();
  for (let next = await player.marked("destination"); next.length > 0; next = await player.marked("destination")) {
    await player.click(next[0]);
    const moved = player.page.locator(`.square.selected[data-square="${next[0]}"]`).waitFor();
    if (await Promise.race([stored.then(() => true), moved.catch(() => true)])) break;
  }
  await stored;
}

const STARTS = {
  "the user's game": withAbandonedMove,
  "a loaded game against the computer": async (t) => {
    const player = await open(t, { fen: ANNOTATED });
    await player.select("Players", "computer");
    return player;
  },
};

for (const [seed, [name, start]] of Object.entries(STARTS).entries()) {
  test(`in a random walk through ${name}, only a played move changes what is stored`, async (t) => {
    const player = await start(t);
    await player.toggle("Possible moves");
    let state = seed + 1;
    const pick = (choices) => choices[(state = (state * 48271) % 2147483647) % choices.length];
    const buttons = ["undo", "undo", "redo", "redo", "first", "back", "next", "last", "flip"];
    const counts = { looks: 0, moves: 0 };
    let expected = await player.stored();
    for (let steps = 0; steps < 90; steps += 1) {
      const act = pick([...buttons, "list", "list", "end", "end", "ArrowUp", "ArrowDown", "reload", "play", "play"]);
      const listed = await player.page.locator("#moves button").all();
      const plays = act === "play" && (await player.marked("movable")).length > 0;
      if (plays) await playAny(player, pick);
      else if (act === "list") await pick(listed).click();
      else if (act === "end") await pick(await player.page.locator(".variation > button:last-of-type").all()).click();
      else if (act.startsWith("Arrow")) await pick(listed).press(act);
      else if (act === "reload") await player.reload();
      else if (act !== "play") await player.page.locator(`#${act}`).click({ force: true });
      await player.settled();
      if (plays) expected = await player.stored();
      assert.equal(await player.stored(), expected, `step ${steps}: ${act}`);
      counts[plays ? "moves" : "looks"] += 1;
    }
    assert.ok(counts.moves >= 3 && counts.looks >= 60, JSON.stringify(counts));
  });
}

test("redo retraces undo, in a variation, in a problem and beside an illegal move", async (t) => {
  const player = await open(t, { fen: ANNOTATED });
  await player.goTo("7-10");
  for (let plies = 0; plies < 3; plies += 1) await player.step("Undo");
  await player.reload();
  for (const move of ["10-14", "22-18", "7-10"]) {
    await player.step("Redo");
    assert.equal(await player.current(), move);
  }
  await player.load('[Result "1-0"] [FEN "B:W21,K5:BK17,K14"] 1-0');
  await player.play("17-22");
  await player.step("Undo");
  await player.play("14-10");
  await player.step("Undo");
  assert.equal(await player.page.locator("#redo").getAttribute("aria-disabled"), "false");
  await player.step("Redo");
  assert.equal(await player.current(), "14-10");
  await player.load('[GameType "21"] 1. 11-15 23-14 *');
  await player.goTo("11-15");
  await player.play("23-19");
  await player.step("Undo");
  assert.equal(await player.page.locator("#redo").getAttribute("aria-disabled"), "false");
});

test("a file's game keeps its variation through Next and Previous, as one row that says so", async (t) => {
  const player = await open(t);
  const game = (round) => `[Event "Cup"] [Round "${round}"] [Date "1990.05.0${round}"] 1. 11-15 1-0\n`;
  await player.chooseFile(Buffer.from(game(1) + game(2)));
  await player.page.locator("#load-search").press("Enter");
  await player.sees("file-place", "Game 1 of 2");
  await player.settled();
  await player.play("9-13");
  await player.press("Next game of the file");
  await player.sees("tags", "1990.05.02");
  await player.press("Previous game of the file");
  await player.sees("tags", "1990.05.01");
  assert.deepEqual(await player.moves(), ["11-15", "9-13"]);
  await player.press("Games");
  assert.deepEqual(await player.page.locator("#game-list small").allTextContents(), [
    "Cup · round 1 · 1990.05.01 · edited · on the board",
  ]);
});

test("a change of players in mid-game moves no piece until the user says so", async (t) => {
  const player = await open(t, { mode: "people" });
  await player.play("11-15");
  for (const mode of ["computer", "watch"]) {
    await player.select("Players", mode);
    assert.deepEqual([await player.moves(), await player.text("action")], [["11-15"], "Go on"]);
  }
  await player.select("Players", "computer");
  await player.press("Go on");
  await player.hasPlayed(2);

  await player.load('[Event "x"] [FEN "W:W21,32:B1,2"] *');
  await player.select("Players", "computer");
  assert.deepEqual([await player.moves(), await player.text("status")], [[], "Your move"]);
});

test("a saved game in which the user had White loads with the same players", async (t) => {
  const player = await open(t);
  await player.page.getByRole("slider").fill("2");
  await player.page.getByRole("radio", { name: "White" }).check();
  await player.hasPlayed(1);
  const other = await open(t, { fen: await player.stored() });
  await other.step("Go to the end");
  const names = await other.page.locator(".player .name").allTextContents();
  assert.deepEqual([names, await other.text("status")], [["Crownhead, level 2", "You"], "Your move"]);
  assert.ok(await other.page.getByRole("radio", { name: "White" }).isChecked());
});

const ONE_BAD_MOVE = "B:W22,32:B14";

test("a game that is lost behind the question about sides stays lost", async (t) => {
  const player = await open(t, { fen: ONE_BAD_MOVE });
  const reply = await player.hold("reply");
  await player.drag(14, 18);
  const request = await reply();
  await player.page.getByRole("radio", { name: "White" }).click();
  await request.continue();
  await player.sees("status", "The computer wins");
  await player.step("Swap sides");
  assert.equal(await player.text("status"), "The computer wins");
  await player.page.locator("#confirm[open] #confirm-other[hidden]").waitFor({ state: "attached" });
});

test("after a loss, the computer plays on at the level that the slider shows", async (t) => {
  const player = await open(t, { fen: ONE_BAD_MOVE });
  await player.page.getByRole("slider").fill("5");
  await player.play("14-18");
  await player.sees("status", "The computer wins");
  await player.page.getByRole("slider").fill("1");
  await player.step("Undo");
  const asked = player.page.waitForRequest("**/api/reply");
  await player.play("14-17");
  assert.equal((await asked).postDataJSON().level, 1);
  await player.sees("player-top", "level 1");
  assert.match((await player.games())[0], /level 5/);
});
