// A real server and a real Chromium. CROWNHEAD and CHROMIUM may name the two programs.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, before } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const PROGRAM =
  process.env.CROWNHEAD ?? fileURLToPath(new URL("../../../../target/debug/crownhead", import.meta.url));
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

export async function serve(...options) {
  const child = spawn(PROGRAM, ["play", "--no-open", "--json", "--seed=1", ...options], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [line] = await once(createInterface(child.stdout), "line");
  return { ...JSON.parse(line), stop: () => (child.kill(), once(child, "exit")) };
}

export function launch() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync), args: ["--disable-quic"] });
}

/** Gives a test file its server and browser. `open` makes a fresh page, which must log no error. */
export function table() {
  const shared = {};
  before(async () => Object.assign(shared, { server: await serve("--port=0"), browser: await launch() }));
  after(() => Promise.all([shared.browser.close(), shared.server.stop()]));
  return async function open(test, { fen, mode, url, ...options } = {}) {
    const context = await shared.browser.newContext({ viewport: { width: 1366, height: 768 }, ...options });
    const page = await context.newPage();
    const errors = [];
    page.setDefaultTimeout(20_000);
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => /Content Security/.test(message.text()) && errors.push(message.text()));
    test.after(async () => {
      await context.close();
      assert.deepEqual(errors, []);
    });
    await page.goto(url ?? shared.server.url);
    const player = new Player(page);
    await player.settled();
    if (mode) await player.select("Players", mode);
    if (fen) await player.load(fen);
    return player;
  };
}

/** Does what a person does, and sees what a person sees. */
export class Player {
  constructor(page) {
    this.page = page;
  }

  settled = () => this.page.locator("#board[data-activity=idle]").waitFor();
  square = (name) => this.page.locator(`[data-square="${name}"]`);
  text = (id) => this.page.locator(`#${id}`).textContent();
  sees = (id, words) => this.page.locator(`#${id}`).filter({ hasText: words }).waitFor();
  moves = () => this.page.locator("#moves button").allTextContents();
  marked = (mark) =>
    this.page.locator(`.square.${mark}`).evaluateAll((cells) => cells.map((cell) => cell.dataset.square).sort());
  press = (name) => this.page.getByRole("button", { name, exact: true }).click();
  toggle = (name) => this.page.getByRole("switch", { name }).click();

  async hasPlayed(plies) {
    await this.page
      .locator("#moves button")
      .nth(plies - 1)
      .waitFor();
    await this.settled();
  }

  async select(name, value) {
    await this.page.getByRole("combobox", { name }).selectOption(value);
    await this.settled();
  }

  /** Each piece as it is drawn, such as `9 black king`, sorted. */
  pieces() {
    return this.page
      .locator(".piece")
      .evaluateAll((pieces) =>
        pieces.map((piece) => piece.dataset.on + piece.className.replace(/piece| moving/g, "")).sort(),
      );
  }

  async centre(name) {
    const { x, y, width, height } = await this.square(name).boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }

  async click(...squares) {
    for (const { x, y } of await Promise.all(squares.map((name) => this.centre(name))))
      await this.page.mouse.click(x, y);
  }

  async drag(from, to) {
    const [start, end] = [await this.centre(from), typeof to === "object" ? to : await this.centre(to)];
    await this.page.mouse.move(start.x, start.y);
    await this.page.mouse.down();
    await this.page.mouse.move(end.x, end.y, { steps: 6 });
    await this.page.mouse.up();
  }

  async load(text) {
    await this.page.locator("#open-load").click();
    await this.page.locator("#load-text").fill(text);
    await this.page.locator("#load-confirm").click();
    await this.page.locator("#load").waitFor({ state: "hidden" });
    await this.page.locator("#board:not([data-activity=loading])").waitFor();
  }
}
