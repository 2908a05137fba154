import assert from "node:assert/strict";
import { test } from "node:test";
import { table } from "./harness.js";

const open = table();

async function saved(player) {
  await player.press("Save");
  const files = {
    pdn: await player.download("Download PDN"),
    fen: await player.page.locator("#save-fen").inputValue(),
  };
  await player.press("Close");
  return files;
}

test("a game and a position are saved, and load again", async (t) => {
  const player = await open(t);
  await player.drag(11, 15);
  await player.hasPlayed(2);
  const [moves, pieces, { pdn, fen }] = [await player.moves(), await player.pieces(), await saved(player)];
  await player.load(fen);
  assert.deepEqual([await player.moves(), await player.pieces()], [[], pieces]);
  await player.load(pdn);
  assert.deepEqual(await player.moves(), moves);
  assert.ok(await player.page.getByRole("switch", { name: "Regicide" }).isChecked());
});

test("names and comments stay text", async (t) => {
  const [player, markup] = [await open(t), "<img src=x onerror=alert(1)><b>&amp;"];
  await player.load(`[Black "${markup}"] [Event "${markup}"] 1. 11-15 {${markup}} 23-19 *`);
  for (const selector of ["#player-bottom .name", "#tags dd", "#moves .comment"]) {
    assert.equal(await player.page.locator(selector).first().textContent(), markup);
  }
  assert.equal(await player.page.locator("main img, main b").count(), 0);
});

test("one game of a UTF-16 file is chosen, and playing on from it loses nothing", async (t) => {
  const player = await open(t);
  const file =
    '\ufeff[Black "A"]\r\n1. 9-13 *\r\n[Black "Zoë"]\r\n1. 11-15 {Old Faithful} 23-19 (1... 22-18) 2. 8-11 {solid} *';
  await player.page.locator("#open-load").click();
  await player.page
    .locator("#load-file")
    .setInputFiles({ name: "two.pdn", mimeType: "text/plain", buffer: Buffer.from(file, "utf16le") });
  await player.page.locator("#load-game").selectOption({ label: "2. Zoë – ?" });
  await player.page.locator("#load-confirm").click();
  await player.page.locator("#moves button", { hasText: "23-19" }).click();
  await player.page.locator("#moves [aria-current]", { hasText: "23-19" }).waitFor();
  await player.drag(9, 14);
  await player.sees("moves", "9-14");
  assert.deepEqual(await player.page.locator(".comment").allTextContents(), ["Old Faithful", "solid"]);
  assert.match(
    (await saved(player)).pdn.replace(/\s+/g, " "),
    /Zoë.*\{Old Faithful\}.*22-18 ?\) 2\. 8-11 \{solid\} \(2\. 9-14\)/,
  );
});

test("a detected encoding is named beside the list of games, and after one is loaded", async (t) => {
  const player = await open(t);
  const file = "1. 9-13 {café} *\n1. 11-15 {déjà vu} *";
  await player.page.locator("#open-load").click();
  await player.page
    .locator("#load-file")
    .setInputFiles({ name: "old.pdn", mimeType: "text/plain", buffer: Buffer.from(file, "latin1") });
  await player.sees("load-problem", "is read as windows-1252");
  await player.page.locator("#load-game").selectOption({ index: 1 });
  await player.page.locator("#load-confirm").click();
  await player.sees("moves", "déjà vu");
  await player.sees("detail", "is read as windows-1252");
});

test("names that rest on a guessed encoding are quoted, and another encoding corrects them", async (t) => {
  const player = await open(t);
  const file = '[White "Hélène Roux"]\r\n[Black "Paul Simon"]\r\n[GameType "20"]\r\n\r\n1. 32-28 18-23 *\r\n';
  await player.chooseFile(Buffer.from(file, "latin1"));
  await player.sees("detail", "Hélčne");
  await player.press("Load");
  await player.page.getByRole("combobox", { name: "Encoding" }).selectOption("windows-1252");
  await player.sees("load-game", "Hélène");
  await player.page.locator("#load-confirm").click();
  await player.sees("tags", "Hélène Roux");
  assert.doesNotMatch(await player.text("detail"), /encoding/);
  assert.equal((await player.games()).length, 1);

  await player.chooseFile(Buffer.from('[Black "Zoë"] 1. 11-15 *', "utf16le"));
  await player.sees("load-problem", "UTF-16");
  await player.page.getByRole("combobox", { name: "Encoding" }).selectOption("utf-16le");
  await player.sees("load-game", "Zoë");
});

test("a file is searched by all its tags, and Italian ones name the players", async (t) => {
  const player = await open(t);
  await player.chooseFile(
    Buffer.from('[Bianco "Ada"] [Nero "Ugo"] [Anno "2005"] 1. 21-17 *\n[Bianco "Eva"] 1. 22-18 *'),
  );
  for (const words of ["ugo", "2005"]) {
    await player.page.locator("#load-search").fill(words);
    assert.match(await player.text("load-game"), /^1\. (Ada – Ugo|Ugo – Ada)$/);
  }
});

test("a game whose variant shows only from its file keeps its tags", async (t) => {
  const player = await open(t);
  await player.page.locator("#open-load").click();
  await player.page.locator("#load-text").fill('[White "A"] 1. 32-28 19-23 *\n[White "Absent"] [Result "0-2"] 0-2');
  await player.page.locator("#load-confirm").click();
  await player.page.locator("#load-game").selectOption({ index: 1 });
  await player.page.locator("#load-confirm").click();
  await player.sees("tags", "Absent");
  assert.match((await saved(player)).pdn, /"Absent".*"0-2"/s);
});

test("a bad file is explained, and the game in progress is kept", async (t) => {
  const player = await open(t);
  await player.page.locator("#open-load").click();
  for (const [text, reason] of [
    ["B:W18,18:B1", "18"],
    ["", "neither a PDN game nor a FEN"],
    ['[FEN "B:W99"] 1. 1-5 *', "99"],
  ]) {
    await player.page.locator("#load-text").fill(text);
    await player.page.locator("#load-confirm").click();
    await player.sees("load-problem", reason);
  }
  await player.press("Cancel");
  assert.equal((await player.pieces()).length, 24);
  await player.load('[GameType "21"] 1. 11-15 23-19 2. 15-11 22-18 *');
  await player.sees("detail", "backwards");
  assert.deepEqual(await player.moves(), ["11-15", "23-19"]);
  await player.press("Go to the end");
  await player.reload();
  await player.sees("detail", "backwards");
  assert.deepEqual(await player.page.locator("#moves s").allTextContents(), ["15-11", "22-18"]);
});

test("a file's games are searched and stepped through, and only the edited ones are kept", async (t) => {
  const player = await open(t);
  const games = ["Ann", "Zoë", "Bob", "Zoe"].map(
    (name, index) => `[Black "${name}"] 1. ${9 + index}-${13 + index} 1-0`,
  );
  await player.chooseFile(Buffer.from(games.join("\n")));
  await player.page.locator("#load-search").fill("zoe");
  assert.deepEqual(await player.page.locator("#load-game option").allTextContents(), [
    "2. Zoë – ?, 1-0",
    "4. Zoe – ?, 1-0",
  ]);
  await player.page.keyboard.press("Enter");
  await player.sees("moves", "10-14");
  await player.settled();
  await player.drag(9, 13);
  await player.sees("moves", "9-13");
  for (const move of ["11-15", "12-16"]) {
    await player.press("Next game of the file");
    await player.sees("moves", move);
  }
  assert.equal(await player.text("file-place"), "Game 4 of 4");
  await player.press("Load");
  await player.page.locator("#load-search").fill("ann");
  await player.page.locator("#load-confirm").click();
  await player.sees("tags", "Ann");
  assert.deepEqual(
    (await player.games()).map((summary) => summary.split(" ")[0]),
    ["Ann", "Zoë"],
  );
});
