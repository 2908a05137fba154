// The libraries in WebAssembly. WASM names the folder of wasm-bindgen's output, and CROWNHEAD the native program.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const moduleOf = (name) => readFileSync(`${process.env.WASM}/${name}_bg.wasm`);
const exportsOf = async (name) => (await import(`${process.env.WASM}/${name}.js`)).initSync({ module: moduleOf(name) });
const exports = await exportsOf("dependent");

test("the engine chooses the native program's move, by the same search", () => {
  const command = ["analyze", "--moves", "11-15 23-19", "--depth", "12", "--json"];
  const native = JSON.parse(execFileSync(process.env.CROWNHEAD, command));
  const move = exports.best_move(12);
  assert.equal(`${Math.floor(move / 100)}-${move % 100}`, native.best);
  assert.equal(exports.nodes(12), native.nodes);
});

test("the other libraries give the published figures", () => {
  assert.equal(exports.first_position_plies(), 61);
  assert.equal(exports.steps_across_the_star(), 16);
  assert.equal(exports.chinese_checkers_openings(), 14);
});

test("a program for one variant plays in slices, and has no other variant's weights", async () => {
  const module = moduleOf("international");
  const folder = new URL("../../../draughts-engine/weights/", import.meta.url);
  const isLinked = (name) => module.includes(readFileSync(new URL(name, folder)).subarray(0, 64));
  assert.deepEqual(readdirSync(folder).filter(isLinked), ["international.weights"]);
  assert.ok((await exportsOf("international")).slices_of_first_move() > 1);
});

test("a limit on time ends the search", () => {
  assert.ok(exports.timed_search(30) >= 30);
});
