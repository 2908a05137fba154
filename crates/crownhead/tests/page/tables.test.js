// The card that shows each move's result in the endgame tables.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { PROGRAM, serve, table } from "./harness.js";

const open = table();

test("each move's result is shown while the tables have the position", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "tables-"));
  execFileSync(PROGRAM, ["tables", "build", folder, "--pieces=3", "--distances=2"]);
  const server = await serve("--port=0", `--tables=${folder}`);
  t.after(() => server.stop().then(() => rmSync(folder, { recursive: true })));
  const player = await open(t, { url: server.url, mode: "people" });
  const rows = () => player.page.locator("#move-values li").allTextContents();
  assert.equal(await player.page.locator("#tables").isVisible(), false);

  await player.load("B:WK29:BK18");
  await player.sees("move-values", "wins");
  assert.equal((await rows())[0], "18-22wins in 2");
  assert.deepEqual((await rows()).slice(1).sort(), ["18-14wins in 4", "18-15wins in 4", "18-23wins in 4"]);

  await player.load("B:WK32:B1,2");
  await player.sees("move-values", "wins, unless a count runs out");

  await player.load("B:WK32:B1,2,3");
  await player.page.locator("#tables").waitFor({ state: "hidden" });
});
