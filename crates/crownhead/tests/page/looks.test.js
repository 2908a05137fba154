import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { PHONE, table } from "./harness.js";

const open = table();
const SCREENS = {
  "a small phone": { ...PHONE, viewport: { width: 320, height: 568 } },
  "a phone": PHONE,
  "a phone on its side": { ...PHONE, viewport: { width: 844, height: 390 } },
  "a small phone on its side": { ...PHONE, viewport: { width: 568, height: 320 } },
  "a tablet": { viewport: { width: 1024, height: 768 } },
  "a laptop": { viewport: { width: 1366, height: 650 } },
};

for (const [name, screen] of Object.entries(SCREENS)) {
  test(`the board, the status and the steps fit ${name} after New game, with no sideways scrolling`, async (t) => {
    const { page, press } = await open(t, screen);
    await press("New game");
    for (const part of ["#board", "#status-card", ".steps"]) {
      const { x, y, width, height } = await page.locator(part).boundingBox();
      assert.ok(x >= 0 && y >= 0 && x + width <= screen.viewport.width && y + height <= screen.viewport.height, part);
    }
    const { width, height } = await page.locator("#board").boundingBox();
    assert.ok(Math.abs(width - height) < 1 && width > 0.6 * Math.min(screen.viewport.width, screen.viewport.height));
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), screen.viewport.width);
  });
}

test("on a phone, the rules can be closed from the top, however far they are scrolled", async (t) => {
  const { page, press } = await open(t, SCREENS["a small phone"]);
  await press("Rules");
  await page.locator("#rules").evaluate((rules) => rules.scrollTo(0, 400));
  const { x, y, width, height } = await page.getByRole("button", { name: "Close the rules" }).boundingBox();
  await page.touchscreen.tap(x + width / 2, y + height / 2);
  await page.locator("#rules").waitFor({ state: "hidden" });
  await press("Rules");
  assert.equal(await page.locator("#rules").evaluate((rules) => rules.scrollTop), 0);
});

for (const name of ["a phone", "a laptop"]) {
  test(`the comment on the move shown is in sight on ${name}`, async (t) => {
    const player = await open(t, SCREENS[name]);
    await player.toggle("Analysis");
    const comment =
      "A sound reply, which keeps the centre and prepares the exchange on the next move. White need not fear the attack on 19.";
    await player.load(`[GameType "21"] [Event "x"] [Site "y"] 1. 11-15 23-19 {${comment}} 2. 8-11 *`);
    for (let plies = 0; plies < 2; plies += 1) await player.step("Next move");
    const isInSight = (element) => {
      const { left, top, bottom } = element.getBoundingClientRect();
      return [top + 3, bottom - 3].every((y) => document.elementFromPoint(left + 20, y) === element);
    };
    assert.ok(await player.page.getByText(comment).first().evaluate(isInSight));
  });
}

test("square numbers stay legible on a large board on a phone on its side", async (t) => {
  const player = await open(t, SCREENS["a phone on its side"]);
  await player.select("Variant", "international");
  const [size, plate] = await player.square(1).evaluate((cell) => {
    const { fontSize, backgroundColor } = getComputedStyle(cell, "::before");
    return [parseFloat(fontSize), backgroundColor];
  });
  assert.ok(size >= 10 && plate.startsWith("rgb("), `${size} on ${plate}`);
});

for (const colorScheme of ["light", "dark"]) {
  test(`an accessibility audit finds nothing in the ${colorScheme} theme`, async (t) => {
    const player = await open(t, { colorScheme });
    await player.load('[Black "A"] 1. 11-15 {A comment} 23-19 (22-18 {Another}) 2. 9-18 *');
    await player.drag(9, 18);
    await player.page.evaluate(axe.source);
    for (const dialog of [null, "#open-rules", "#open-games", "#open-load", "#open-save"]) {
      if (dialog)
        await player.page
          .locator(dialog)
          .click()
          .then(() => player.page.locator("dialog[open]").waitFor());
      const { violations } = await player.page.evaluate(() => window.axe.run());
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target)}`),
        [],
      );
      await player.page.keyboard.press("Escape");
    }
    const paper = () => player.page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const before = await paper();
    await player.press("Switch between light and dark");
    assert.notEqual(await paper(), before);
  });
}
