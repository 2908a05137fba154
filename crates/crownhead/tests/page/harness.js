// A real server and a real browser: Chromium, or Firefox if BROWSER says so. CROWNHEAD, CHROMIUM and FIREFOX may
// name the programs.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, before } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

export const PROGRAM =
  process.env.CROWNHEAD ?? fileURLToPath(new URL("../../../../target/debug/crownhead", import.meta.url));
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

export async function serve(...options) {
  const child = spawn(PROGRAM, ["play", "--no-open", "--json", "--seed=1", ...options], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const [line] = await once(createInterface(child.stdout), "line");
  return { ...JSON.parse(line), child, exited, stop: () => (child.kill("SIGKILL"), exited) };
}

function onPath(...names) {
  const paths = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  return paths.find(existsSync);
}

export function launch() {
  if (process.env.BROWSER === "firefox") {
    // This channel drives an unpatched Firefox, through WebDriver BiDi.
    const executablePath = process.env.FIREFOX ?? onPath("firefox-esr", "firefox");
    return firefox.launch({ channel: "moz-firefox", executablePath });
  }
  const executablePath = process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome");
  return chromium.launch({ executablePath, args: ["--disable-quic"] });
}

/** Gives a test file its server and browser. `open` makes a fresh page, which must log no error. */
export function table() {
  const shared = {};
  before(async () => Object.assign(shared, { server: await serve("--port=0"), browser: await launch() }));
  after(() => Promise.all([shared.browser.close(), shared.server.stop()]));
  return async function open(test, { fen, mode, url, prepare, ...options } = {}) {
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
    if (prepare) await context.addInitScript(prepare);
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

  /** Drags each move, and waits for the page after it. */
  async play(...moves) {
    for (const move of moves) {
      const squares = move.split(/[-x]/);
      const stored = this.page.waitForResponse("**/api/tree");
      await this.drag(squares[0], squares.at(-1));
      await stored;
      await this.settled();
    }
  }

  /** Presses a button, and waits for the position that it leads to. */
  async step(name) {
    await this.press(name);
    await this.settled();
  }

  current = () => this.page.locator("#moves [aria-current]").textContent();

  /** The PDN that the browser keeps for this tab's game. */
  stored = () =>
    this.page.evaluate(() => JSON.parse(localStorage[`crownhead-game-${sessionStorage["crownhead-tab"]}`]).pdn);

  /** Holds the next request to `route`. Gives it once it is made, for the test to let it go on. */
  async hold(route) {
    const held = {};
    held.request = new Promise((hold) => (held.hold = hold));
    await this.page.route(`**/api/${route}`, held.hold, { times: 1 });
    return () => held.request;
  }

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
    await this.carry(from, to);
    await this.page.mouse.up();
  }

  /** A drag that has not ended. */
  async carry(from, to) {
    const [start, end] = [await this.centre(from), typeof to === "object" ? to : await this.centre(to)];
    await this.page.mouse.move(start.x, start.y);
    await this.page.mouse.down();
    await this.page.mouse.move(end.x, end.y, { steps: 6 });
  }

  async paste(text) {
    if (!(await this.page.locator("#load").isVisible())) await this.page.locator("#open-load").click();
    await this.page.locator("#load-text").fill(text);
    await this.page.locator("#load-confirm").click();
  }

  async load(text) {
    await this.paste(text);
    await this.page.locator("#confirm[open], body:has(#load:not([open])) #board").last().waitFor();
    if (await this.page.locator("#confirm").isVisible()) await this.page.locator("#confirm-yes").click();
    await this.page.locator("#load").waitFor({ state: "hidden" });
    await this.page.locator("#board:not([data-activity=loading])").waitFor();
  }

  /** Chooses a file in Load, and waits until it has been read. */
  async chooseFile(buffer) {
    await this.page.locator("#open-load").click();
    await this.page.locator("#load-file").setInputFiles({ name: "games.pdn", mimeType: "text/plain", buffer });
    await this.page.locator("#load-progress:empty").waitFor({ state: "attached" });
  }

  async reload() {
    await this.page.reload();
    await this.settled();
  }

  /** Another tab of the same browser. */
  async openTab() {
    const other = new Player(await this.page.context().newPage());
    await other.page.goto(this.page.url());
    await other.settled();
    return other;
  }

  /** Clicks the last move of that text in the list. */
  async goTo(text) {
    await this.page.locator("#moves button", { hasText: text }).last().click();
    await this.page.locator("#moves [aria-current]", { hasText: text }).waitFor();
    await this.settled();
  }

  /** What Save shows, on one line. */
  async pdn() {
    await this.press("Save");
    const text = await this.page.locator("#save-pdn").inputValue();
    await this.press("Close");
    return text.replace(/\s+/g, " ").trim();
  }

  /** The text of the file that a button downloads. */
  async download(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return readFile(await download.path(), "utf8");
  }

  async games() {
    await this.press("Games");
    const rows = this.page.locator("#game-list li > :first-child");
    const summaries = await rows.evaluateAll((buttons) => buttons.map((button) => button.firstChild.textContent));
    await this.press("Close the games");
    return summaries;
  }

  async openGame(words) {
    await this.press("Games");
    await this.page.locator("#game-list li > :first-child", { hasText: words }).click();
    await this.settled();
  }
}
