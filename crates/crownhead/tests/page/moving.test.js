import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, table } from "./harness.js";

const open = table();

test("a dragged piece follows the mouse, lands, and is answered", async (t) => {
  const player = await open(t);
  const [start, end] = [await player.centre(11), await player.centre(15)];
  await player.page.mouse.move(start.x, start.y);
  await player.page.mouse.down();
  await player.page.mouse.move(end.x + 9, end.y, { steps: 5 });
  const held = await player.page.locator(".piece.dragged").boundingBox();
  assert.ok(Math.abs(held.x + held.width / 2 - end.x - 9) < 2 && Math.abs(held.y + held.height / 2 - end.y) < 2);
  await player.page.mouse.up();
  await player.hasPlayed(2);
  const [own, reply] = await player.moves();
  assert.equal(own, "11-15");
  assert.deepEqual(await player.marked("last"), reply.split("-").sort());
  assert.match(await player.text("announcement"), /^White moved from \d+ to \d+\.$/);
});

test("a move is made by two clicks, and the choice of piece can change", async (t) => {
  const player = await open(t, { mode: "people" });
  await player.click(9, 9);
  assert.deepEqual(await player.marked("selected"), []);
  await player.click(9, 10);
  assert.deepEqual(await player.marked("selected"), ["10"]);
  await player.click(14);
  await player.hasPlayed(1);
  assert.deepEqual([await player.moves(), await player.text("status")], [["10-14"], "White to move"]);
});

test("a move is made with the keyboard alone", async (t) => {
  const { page, ...player } = await open(t);
  const focused = () => page.evaluate(() => document.activeElement.ariaLabel);
  for (let tabs = 0; tabs < 6; tabs += 1) await page.keyboard.press("Tab");
  assert.equal(await focused(), "12, black man");
  for (const key of ["ArrowRight", "Enter"]) await page.keyboard.press(key);
  assert.equal(await focused(), "11, black man, selected");
  for (const key of ["ArrowUp", "ArrowLeft", " "]) await page.keyboard.press(key);
  await page.locator("#moves button").nth(1).waitFor();
  assert.deepEqual([(await player.moves())[0], await focused()], ["11-16", "16, black man"]);
});

test("on a phone, moves are made by taps and by a finger's drag", async (t) => {
  const player = await open(t, { ...PHONE, mode: "people" });
  for (const square of [11, 15]) await player.square(square).tap();
  await player.hasPlayed(1);
  const screen = await player.page.context().newCDPSession(player.page);
  const [from, to] = [await player.centre(23), await player.centre(19)];
  for (const [type, touchPoints] of [
    ["touchStart", [from]],
    ["touchMove", [to]],
    ["touchEnd", []],
  ]) {
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await player.hasPlayed(2);
  assert.deepEqual(await player.moves(), ["11-15", "23-19"]);
});

test("an illegal move snaps back, with its reason and its squares", async (t) => {
  const player = await open(t, { fen: "B:W27,28:B10,15" });
  const before = await player.pieces();
  for (const [from, to, reason, squares] of [
    [15, 11, "From 15 to 11 is backwards, and only a king may go that way.", ["11", "15"]],
    [15, 24, "From 15 to 24 is too far", ["15", "24"]],
    [10, 15, "15 is occupied.", ["15"]],
    [10, 19, "The piece on 15 is your own, and cannot be jumped.", ["15"]],
    [27, 23, "The piece on 27 is White's, and it is Black's turn.", ["27"]],
  ]) {
    await player.drag(from, to);
    await player.sees("refusal", reason);
    assert.deepEqual([await player.marked("fault"), await player.pieces()], [squares, before]);
  }
  await player.drag(15, { x: (await player.centre(15)).x, y: (await player.centre(19)).y });
  await player.sees("refusal", "only on the dark squares");
  await player.drag(15, { x: 5, y: 5 });
  assert.deepEqual([await player.pieces(), await player.moves()], [before, []]);
});

test("capturing is forced, and the choice among captures is free", async (t) => {
  for (const [from, to] of [
    [9, 18],
    [12, 19],
  ]) {
    const player = await open(t, { mode: "people", fen: "B:W14,16,23,32:B1,9,12" });
    await player.drag(1, 5);
    await player.sees("refusal", "Capturing is compulsory: play 9x18x27 or 12x19x26.");
    assert.deepEqual(await player.marked("fault"), ["12", "9"]);
    await player.drag(from, to);
    await player.sees("status", "Keep capturing");
    await player.drag(to, to === 18 ? 27 : 26);
    await player.hasPlayed(1);
    assert.deepEqual(await player.moves(), [from === 9 ? "9x18x27" : "12x19x26"]);
  }
});

test("a long capture is entered leg by leg, and can be taken back half-way", async (t) => {
  const player = await open(t, { mode: "people", fen: "B:W14,22,23,29:B9" });
  const before = await player.pieces();
  for (const takeBack of [
    () => player.press("Take back"),
    () => player.click(9),
    () => player.page.keyboard.press("Backspace"),
  ]) {
    await player.page.keyboard.press("Escape");
    await player.click(9, 18);
    await player.sees("status", "Keep capturing");
    assert.deepEqual(await player.pieces(), ["14 white taken", "18 black", "22 white", "23 white", "29 white"]);
    await takeBack();
    await player.sees("status", "Black to move");
    assert.deepEqual(await player.pieces(), before);
  }

  await player.drag(9, 18);
  await player.sees("status", "Keep capturing");
  await player.click(23);
  await player.sees("refusal", "23 is occupied");
  await player.click(25);
  await player.hasPlayed(1);
  assert.deepEqual(await player.pieces(), ["23 white", "25 black", "29 white"]);
  await player.press("Undo");
  await player.settled();
  await player.drag(9, 27);
  await player.sees("moves", "9x18x27");
});

test("the computer stops on each leg of its capture, and shows what it takes", async (t) => {
  const player = await open(t);
  await player.page.evaluate(() => {
    window.frames_seen = [];
    const note = () => {
      const on = (selector) => [...document.querySelectorAll(selector)].map((piece) => piece.dataset.on).sort();
      window.frames_seen.push(
        `${on(".white.moving")} takes ${on(".taken")}: ${document.querySelector("#detail").textContent}`,
      );
    };
    new MutationObserver(note).observe(document.querySelector("#detail"), { childList: true });
  });
  await player.load("B:W32:B4,10,19,23");
  await player.drag(23, 27);
  await player.hasPlayed(2);
  const frames = (await player.page.evaluate(() => window.frames_seen)).filter((frame) => frame.includes("Takes"));
  assert.deepEqual(frames, ["23 takes 27: Takes 27, and goes on…", "16 takes 19,27: Takes 19."]);
  assert.deepEqual(await player.pieces(), ["10 black", "16 white", "4 black"]);
});

test("a man is crowned on the far row", async (t) => {
  const player = await open(t, { mode: "people", fen: "B:W13:B27" });
  await player.drag(27, 32);
  await player.hasPlayed(1);
  assert.deepEqual(await player.pieces(), ["13 white", "32 black king"]);
  await player.sees("announcement", "and was crowned");
});

test("regicide is on by default, and its switch turns it off", async (t) => {
  const player = await open(t, { mode: "people", fen: "B:WK14,23:B9" });
  assert.ok(await player.page.getByRole("switch", { name: "Regicide" }).isChecked());
  await player.drag(9, 27);
  await player.sees("refusal", "crowned on 18, which ends the turn");
  await player.drag(9, 18);
  await player.hasPlayed(1);
  assert.deepEqual(await player.pieces(), ["18 black king", "23 white"]);

  await player.toggle("Regicide");
  await player.page.locator("#confirm-yes").click();
  await player.page.locator("#moves:empty").waitFor();
  await player.settled();
  await player.drag(9, 27);
  await player.hasPlayed(1);
  assert.deepEqual(await player.pieces(), ["27 black"]);
});

test("a Russian man wears its crown from the leg that earns it", async (t) => {
  const player = await open(t, { mode: "people" });
  await player.select("Variant", "russian");
  await player.load("W:Wb6:Bc7,f6,h8");
  const before = await player.pieces();
  await player.click("b6", "d8");
  await player.sees("status", "Keep capturing");
  assert.ok((await player.pieces()).includes("d8 white crowned king"));
  await player.press("Take back");
  await player.sees("status", "White to move");
  assert.deepEqual(await player.pieces(), before);
});

test("clicks that come while the last move is still sliding are not lost", async (t) => {
  const player = await open(t, { mode: "people" });
  let resolve;
  const clicked = new Promise((release) => (resolve = release));
  await player.page.route("**/api/tree", (route) => clicked.then(() => route.continue()));
  await player.click(11, 15);
  await player.page.locator("#board[data-activity=loading]").waitFor();
  await player.click(23, 19);
  resolve();
  await player.hasPlayed(2);
  assert.deepEqual(await player.moves(), ["11-15", "23-19"]);
});

test("a Turkish victim leaves the board as it is jumped", async (t) => {
  const player = await open(t, { mode: "people" });
  await player.select("Variant", "turkish");
  await player.load("W:Wd3:Bd4,e5,h7");
  await player.click("d3", "d5");
  await player.sees("status", "Keep capturing");
  assert.equal(await player.page.locator(".piece:visible").count(), 3);
  assert.equal(await player.square("d4").getAttribute("aria-label"), "d4, empty");
});

test("a flying king's late landing is listed as the standard writes it, also after a reload", async (t) => {
  const player = await open(t, { mode: "people" });
  await player.select("Variant", "russian");
  await player.load("W:WKa7:Bb6,e3,h8");
  await player.click("a7", "d4", "f2");
  await player.hasPlayed(1);
  await player.reload();
  assert.deepEqual(await player.moves(), ["a7:c5:f2"]);
});
