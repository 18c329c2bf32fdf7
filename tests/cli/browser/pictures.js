// What each puzzle's picture shows.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const path = require("node:path");
const { becomes, openCase, test, text, texts, visit } = require("./driver.js");

const OPEN = ".case[open]";

/** @typedef {import("puppeteer-core").Page} Page */

/** Whether something that `selector` finds is scrolled into view in its box. */
const isInView = (/** @type {Page} */ page, /** @type {string} */ selector) =>
  page.$$eval(selector, (all) =>
    all.some((it) => {
      const [own, box] = [it, it.closest(".scroll") ?? it].map((element) => element.getBoundingClientRect());
      return own.left >= box.left && own.right <= box.right && own.top >= box.top && own.bottom <= box.bottom + 1;
    }),
  );

/** Runs a command as a reader would, in a shell. */
const shell = (/** @type {string} */ command) =>
  execFileSync("sh", ["-c", command], {
    encoding: "utf8",
    env: { PATH: `${path.dirname(process.env.HOLMGANG ?? "")}:${process.env.PATH}` },
  });

module.exports = () => {
  test("a huge hydra has its whole plan, and a table of exact heads", async () => {
    await openCase("great swords", "cases/hydra/huge.yaml");
    const rows = (await texts(`${OPEN} .moves tr`)).map((row) => row.split("|"));
    assert.deepEqual(rows.slice(0, 2), [["move", "sword", "heads"], ["", "start", "1,000,000,000,000,000,000"]]);
    assert.deepEqual([rows.at(-1)?.[0], rows.at(-1)?.[2]], ["66", "0"]);
    assert.equal((await text(`${OPEN} .plan`)).trim(), rows.slice(2).map((row) => row[1]).join(" "));
  });

  test("an illegal move late in a program's plan is marked and in view", async (page) => {
    await visit("judged/index.html", "", 390);
    assert.equal((await texts(`${OPEN} .wrong .plan span`)).length, 121);
    assert.deepEqual(await texts(`${OPEN} .faulty`), ["✗ 121|-1|", "illegal: the hydra is already dead"]);
    await becomes(() => isInView(page, `${OPEN} .faulty`), true);
  });

  test("the engine's answer and the program's are told apart", async () => {
    await visit("judged/index.html");
    assert.deepEqual(await texts(`${OPEN} .plans figcaption`), ["✗ The program's answer", "✓ The engine's answer"]);
    assert.equal(await text(`${OPEN} .conclusion`), "The engine's answer: killed in 90 moves");
    assert.match(await text(`${OPEN} pre`), /input: .*\nstdout:/);
    await visit("answered/index.html", { case: "judged/a.yaml", name: "small" });
    assert.equal(await text(`${OPEN} .conclusion`), "The program's answer: killed in 2 moves");
  });

  test("both plans are drawn on one scale of moves", async (page) => {
    await openCase("slow plan");
    const [wrong, right] = await page.$$eval(`${OPEN} polyline`, (lines) => lines.map((line) => line.getBBox().width));
    assert.equal(Math.round(wrong / right), 10);
  });

  test("a hydra shows its own swords and its wounds", async () => {
    await openCase("wounds");
    const swords = await texts(`${OPEN} .swords > span`);
    assert.deepEqual([swords[0], swords[4]], ["-2+4 cuts 2, 4 grow back", "/3+1 divides by 3, 1 grows back"]);
    assert.deepEqual((await texts(`${OPEN} .wrong .moves tr`)).slice(0, 3), ["move|sword|heads|wounds", "|start|15|0", "1|-1+0|14|5"]);
    assert.match(await text(`${OPEN} .differs`), /15 moves, 55 wounds\s✗\|\d+ moves, \d+ wounds/);
  });

  test("a battle steps by button and by key", async (page) => {
    await visit("shipped/index.html", { tag: "mine" });
    assert.equal(await text(`${OPEN} .differs`), "rounds|3\u00a0✗|2");
    const view = async () => [await text(`${OPEN} output`), (await texts(`${OPEN} .arrow`)).length, await text(`${OPEN} .saxons text:not([class])`)];
    assert.deepEqual(await view(), ["round 1", 2, "5→1"]);
    await page.click(`${OPEN} [aria-label='Next round']`);
    await becomes(view, ["round 2", 2, "1→0"]);
    await page.focus(`${OPEN} [type=range]`);
    await page.keyboard.press("End");
    await becomes(view, ["at the end", 0, ""]);
  });

  test("a wide battle opens on its fighting", async (page) => {
    await openCase("wide", "cases/a.yaml", 390);
    await becomes(() => isInView(page, `${OPEN} .arrow`), true);
    await becomes(() => texts(`${OPEN} .stage .cue:not([hidden])`), ["scroll for more ← →"]);
  });

  test("every round of 80 can be reached", async (page) => {
    await openCase("eighty rounds");
    const titles = await page.$eval(OPEN, (row) =>
      Array.from({ length: 81 }, () => {
        const title = row.querySelector("output")?.textContent;
        /** @type {HTMLElement} */ (row.querySelector("[aria-label='Next round']")).click();
        return title;
      }),
    );
    assert.deepEqual(titles, [...Array.from({ length: 80 }, (_, at) => `round ${at + 1}`), "at the end"]);
    assert.equal(await page.$(`${OPEN} .command`), null);
  });

  test("a longer battle gives a command that prints the rest", async () => {
    await openCase("endless");
    assert.match(await text(OPEN), /Rounds 491 to 790 are not drawn/);
    assert.match(shell(await text(`${OPEN} .command`)), /^round 600$/m);
  });

  test("a battle shows its description, open ranks and own fighters", async () => {
    await openCase("own fighters");
    assert.equal(await text(`${OPEN} .description`), "An archer joins <b>the wall</b>.");
    assert.match(await text(OPEN), /close_ranks: false/);
    assert.deepEqual((await texts(`${OPEN} .fighters > span`)).slice(0, 3), [
      "A archer (new): health 1000, damage 3",
      "J jarl: health 15, damage 2",
      "K knight (changed): health 999, damage 1000, boosts W",
    ]);
  });

  test("a wrong map stands beside the right ones", async () => {
    await openCase("crow");
    assert.deepEqual(await texts(`${OPEN} figcaption`), ["Before", "✗ The case expects", "✓ The engine's answer", "✓ Also right"]);
  });

  test("a large map is cropped, and only its wrong outcome is red", async (page) => {
    await openCase("large map", "cases/maps.yaml", 390);
    assert.match(await text(`${OPEN} .message`), /^outcome 2:/);
    assert.deepEqual(await texts(`${OPEN} .wrong figcaption`), ["✗ Expected outcome 2"]);
    assert.deepEqual(await texts(`${OPEN} .right figcaption`), ["✓ Expected outcome 1", "✓ The engine's answer"]);
    assert.equal(await text(`${OPEN} .before .extent`), "rows 24-38 of 60, columns 21-41 of 60");
    assert.equal(await isInView(page, `${OPEN} .wrong circle`), true);
  });

  test("a picture that can't be drawn says why", async () => {
    await visit("newer/index.html", { case: "cases/a.yaml", name: "crow" });
    assert.equal(await text(`${OPEN} .note`), "It can't be drawn: this holmgang doesn't know its kind");
    assert.match(await text(`${OPEN} pre`), /#@#/);
  });
};
