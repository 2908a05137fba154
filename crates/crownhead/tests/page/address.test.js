// The browser keeps games by address, so the address never changes unasked, and games can be carried to another.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { serve, table } from "./harness.js";

const open = table();
const USUAL_PORT = 8032;

/** Stands at the usual port as another program would. It fails if a real one is there, which a test must leave alone. */
async function occupy(requests = []) {
  const other = createServer((request, response) => (requests.push(request.method), response.end("{}")));
  await once(other.listen(USUAL_PORT, "127.0.0.1"), "listening");
  return () => once(other.close(), "close");
}

test("another program at the usual port is a refusal, and never another address", async (t) => {
  const requests = [];
  t.after(await occupy(requests));
  const run = await serve();
  t.after(run.stop);
  assert.equal(run.error?.code, "port-unavailable");
  assert.match(run.error.message, /port 8032: another program is using it\..* another port has its own games/);
  assert.deepEqual([(await run.exited)[0], requests], [1, ["HEAD"]]);
});

test("Crownhead at the usual port is used, with its games and the position asked for", async (t) => {
  await occupy().then((free) => free());
  const first = await serve();
  t.after(first.stop);
  const player = await open(t, { url: first.url, mode: "people" });
  await player.play("11-15");
  const runAgain = async (...options) => {
    const again = await serve(...options);
    t.after(again.stop);
    assert.equal(again.url, `http://127.0.0.1:${USUAL_PORT}/`);
    assert.equal((await again.exited)[0], 0);
    return player.openTab();
  };
  assert.deepEqual(await (await runAgain()).moves(), ["11-15"]);
  // The same command gives its position again, once the user has left that game.
  for (let runs = 0; runs < 2; runs += 1) {
    const tab = await runAgain("--fen=W:W21,32:B1", "--level=5");
    assert.deepEqual(await tab.pieces(), ["1 black", "21 white", "32 white"]);
    await tab.sees("player-top", "level 5");
    await tab.openGame("1 move");
    await tab.reload();
    assert.deepEqual(await tab.moves(), ["11-15"]);
  }
});

test("the same command after a restart goes on with its game", async (t) => {
  for (const option of ["--variant=pool", "--fen=B:W21,32:B1,11"]) {
    const first = await serve("--port=0", option);
    t.after(first.stop);
    const player = await open(t, { url: first.url });
    await player.play("11-15");
    await first.stop();
    t.after((await serve(`--port=${first.port}`, option)).stop);
    await player.reload();
    assert.equal((await player.moves())[0], "11-15");
  }
});

test("all games are saved as one file, and load at another address with their players", async (t) => {
  const player = await open(t);
  await player.load('[Black "Zoë"] [Event "Club"] 1. 11-15 {sound} (1. 9-13) 23-19 1-0');
  await player.select("Variant", "russian");
  await player.page.getByRole("radio", { name: "White" }).check();
  await player.page.locator("#moves:empty").waitFor();
  await player.sees("status", "Your move");
  await player.play("c3-d4");
  await player.press("Resign");
  await player.page.locator("#confirm-yes").click();
  await player.sees("status", "The computer wins");
  const [games, pdn] = [await player.games(), await player.pdn()];
  await player.press("Games");
  await player.sees("games", `kept for ${new URL(player.page.url()).origin}.`);
  const file = { name: "all.pdn", mimeType: "text/plain", buffer: Buffer.from(await player.download("Save all")) };

  const elsewhere = await serve("--port=0");
  t.after(elsewhere.stop);
  await player.page.goto(elsewhere.url);
  await player.settled();
  await player.press("Games");
  await player.page.locator("#load-all-file").setInputFiles(file);
  await player.press("Add");
  await player.sees("games-note", "Added 2 of the file's 2 games.");
  await player.page.locator("#load-all-file").setInputFiles(file);
  await player.sees("games-note", "The list already has 2.");
  await player.press("Close the games");
  assert.deepEqual((await player.games()).slice(1).sort(), games.sort());
  await player.openGame("Russian");
  await player.step("Go to the end");
  await player.sees("detail", "Black wins, as White resigned");
  assert.deepEqual([await player.pdn(), await player.text("status")], [pdn, "The computer wins"]);
  await player.openGame("Zoë");
  assert.match(await player.pdn(), /\{sound\} \(1\. 9-13\)/);
});
