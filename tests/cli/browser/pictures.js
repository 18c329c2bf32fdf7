// What each puzzle's picture shows.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const path = require("node:path");
const {
  WIDTHS,
  becomes,
  openCase,
  settle,
  test,
  text,
  texts,
  useTheme,
  visit,
} = require("./driver.js");

const OPEN = ".case[open]";
const TOO_MANY = { case: "judged/a.yaml", name: "one too many" };

/** @typedef {import("puppeteer-core").Page} Page */

/** Whether something that `selector` finds is scrolled into view in its box. */
const isInView = (/** @type {Page} */ page, /** @type {string} */ selector) =>
  page.$$eval(selector, (all) =>
    all.some((it) => {
      const [own, box] = [it, it.closest(".scroll") ?? it].map((element) =>
        element.getBoundingClientRect(),
      );
      return (
        own.left >= box.left &&
        own.right <= box.right &&
        own.top >= box.top &&
        own.bottom <= box.bottom + 1
      );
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
    assert.deepEqual(rows.slice(0, 2), [
      ["move", "sword", "heads"],
      ["", "start", "1,000,000,000,000,000,000"],
    ]);
    assert.deepEqual([rows.at(-1)?.[0], rows.at(-1)?.[2]], ["66", "0"]);
    assert.equal(
      (await text(`${OPEN} .plan`)).trim(),
      rows
        .slice(2)
        .map((row) => row[1])
        .join(" "),
    );
  });

  test("an illegal move late in a program's plan is marked and in view", async (page) => {
    await visit("judged/index.html", TOO_MANY, 390);
    assert.equal((await texts(`${OPEN} .wrong .plan span`)).length, 121);
    assert.deepEqual(await texts(`${OPEN} .faulty`), [
      "✗ 121|-1|",
      "illegal: the hydra is already dead",
    ]);
    await becomes(() => isInView(page, `${OPEN} .faulty`), true);
  });

  test("the engine's answer and the program's are told apart", async () => {
    await visit("judged/index.html", TOO_MANY);
    assert.deepEqual(await texts(`${OPEN} .plans figcaption`), [
      "✗ The program's answer",
      "✓ The engine's answer",
    ]);
    assert.equal(await text(`${OPEN} .conclusion`), "The engine's answer: killed in 90 moves");
    assert.match(await text(`${OPEN} pre`), /input: .*\nstdout:/);
    await visit("answered/index.html", { case: "judged/a.yaml", name: "small" });
    assert.equal(await text(`${OPEN} .conclusion`), "The program's answer: killed in 2 moves");
  });

  test("both plans are drawn on one scale of moves", async (page) => {
    await openCase("slow plan");
    const [right, wrong] = await page.$$eval(`${OPEN} polyline`, (lines) =>
      lines.map((line) => line.getBBox().width),
    );
    assert.equal(Math.round(wrong / right), 10);
  });

  for (const width of WIDTHS) {
    test(`both plans for 10^18 heads show every number whole at ${width} px`, async (page) => {
      await openCase("vast", "cases/a.yaml", width);
      assert.equal(
        (await texts(`${OPEN} .wrong .moves tr`))[2],
        "999,999,999,999,999,999|-1 x999999999999999999|1",
      );
      const hidden = await page.$$eval(`${OPEN} td:not(:empty)`, (cells) =>
        cells.flatMap((cell) => {
          const box = cell.closest(".scroll")?.getBoundingClientRect();
          const own = cell.getBoundingClientRect();
          const isWhole =
            box && own.width > 0 && own.left >= box.left - 1 && own.right <= box.right + 1;
          return isWhole ? [] : [cell.textContent];
        }),
      );
      assert.deepEqual(hidden, []);
      // Only a phone is too narrow for the columns.
      assert.equal((await texts(`${OPEN} .moves.wrapped`)).length, width === 390 ? 2 : 0);
    });

    test(`plans that start alike both show, with all their labels, at ${width} px`, async (page) => {
      await openCase("same start", "cases/a.yaml", width);
      const [below, above] = await page.$$eval(`${OPEN} polyline`, (lines) =>
        lines.map((line) => ({
          isWrong: line.matches(".wrong"),
          width: parseFloat(getComputedStyle(line).strokeWidth),
        })),
      );
      assert.ok(above.isWrong && below.width >= above.width + 4);
      assert.deepEqual((await texts(`${OPEN} .chart text.wrong`)).sort(), ["-1", "-1", "/2", "/2"]);
      // 8 heads, then 4, then 2, then none.
      assert.deepEqual((await texts(`${OPEN} .chart text.right`)).sort(), ["-2", "-2", "/2"]);
      await openCase("same until it breaks", "cases/a.yaml", width);
      assert.ok((await texts(`${OPEN} .chart text.wrong`)).includes("✗ breaks here"));
      assert.equal((await texts(`${OPEN} .sign`)).at(-1), "the next move is illegal");
    });
  }

  test("wounds, boosts and protection are explained where they count", async () => {
    await openCase("wounds");
    assert.match(
      await text(`${OPEN} .ruling`),
      /^Wounds add up.*1 \+ ⌈log₂ heads⌉.*kills costs none/,
    );
    await openCase("diagonal blows");
    assert.match(
      await text(`${OPEN} .ruling`),
      /boosted neighbour deals 1 more.*protected neighbour loses 1 less/,
    );
    for (const name of ["slow plan", "endless"]) {
      await openCase(name);
      assert.deepEqual(await texts(`${OPEN} .ruling`), []);
    }
  });

  test("a hydra shows its own swords and its wounds", async () => {
    await openCase("wounds");
    const swords = await texts(`${OPEN} .swords > span`);
    assert.deepEqual(
      [swords[0], swords[4]],
      ["-2+4 cuts 2, 4 grow back", "/3+1 divides by 3, 1 grows back"],
    );
    assert.deepEqual((await texts(`${OPEN} .wrong .moves tr`)).slice(0, 3), [
      "move|sword|heads|wounds",
      "|start|15|0",
      "1|-1+0|14|5",
    ]);
    assert.match(await text(`${OPEN} .differs`), /15 moves, 55 wounds\s✗\|\d+ moves, \d+ wounds/);
  });

  test("a battle steps by button and by key", async (page) => {
    await visit("shipped/index.html", { tag: "mine", kind: "wall" });
    assert.equal(await text(`${OPEN} .differs`), "rounds|3\u00a0✗|2");
    const view = async () => [
      await text(`${OPEN} output`),
      (await texts(`${OPEN} .arrow`)).length,
      await text(`${OPEN} .saxons text:not([class])`),
    ];
    assert.deepEqual(await view(), ["round 1", 2, "5→1"]);
    await page.click(`${OPEN} [aria-label='Next round']`);
    await becomes(view, ["round 2", 2, "1→0"]);
    await page.focus(`${OPEN} [type=range]`);
    await page.keyboard.press("End");
    await becomes(view, ["at the end", 0, ""]);
  });

  test("a wrong log opens on its round, with the fighter marked", async (page) => {
    await openCase("slip in the log");
    assert.equal(await text(`${OPEN} output`), "round 2");
    const isMarked = await page.$eval(`${OPEN} .field`, (field) => {
      const mark = field.querySelector(".marked")?.getBoundingClientRect();
      return [...field.querySelectorAll(".saxons:not(.arrow) > path")].map((shield) => {
        const own = shield.getBoundingClientRect();
        return Boolean(
          mark && own.left > mark.left && own.right < mark.right && own.top > mark.top,
        );
      });
    });
    assert.deepEqual(isMarked, [false, false, true]);
    await page.click(`${OPEN} [aria-label='Previous round']`);
    await becomes(() => texts(`${OPEN} .marked`), []);
  });

  test("only what is wrong is marked", async () => {
    await openCase("one wrong health");
    assert.deepEqual(await texts(`${OPEN} mark`), ["9", "7"]);
    await openCase("wrong count");
    assert.deepEqual(await texts(`${OPEN} mark`), ["3", "2"]);
    assert.deepEqual(await texts(`${OPEN} .plans figcaption`), ["✓ The case expects"]);
  });

  test("a wide battle opens on its fighting", async (page) => {
    await openCase("wide", "cases/a.yaml", 390);
    await becomes(() => isInView(page, `${OPEN} .arrow`), true);
    await becomes(() => texts(`${OPEN} .stage .cue:not([hidden])`), ["scroll for more ← →"]);
  });

  test("a number at the edge of a battle is hidden until it is scrolled into view", async (page) => {
    await openCase("diagonal blows", "cases/a.yaml", 390);
    const firstHealth = `${OPEN} .field .vikings text:not(.label, .knockout)`;
    // It is centred 53 px from the left.
    for (const [left, opacity] of /** @type {const} */ ([
      [53, "0"],
      [0, "1"],
    ])) {
      await page.$eval(`${OPEN} .stage .scroll`, (box, left) => box.scrollTo(left, 0), left);
      await settle();
      assert.equal(
        await page.$eval(firstHealth, (number) => getComputedStyle(number).opacity),
        opacity,
      );
    }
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
    assert.deepEqual(titles, [
      ...Array.from({ length: 80 }, (_, at) => `round ${at + 1}`),
      "at the end",
    ]);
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
    assert.deepEqual(await texts(`${OPEN} figcaption`), [
      "Before",
      "✗ The case expects",
      "✓ The engine's answer",
      "✓ Also right",
    ]);
  });

  test("a map has a legend, and its walls are the darker cells in both themes", async (page) => {
    await openCase("crow");
    assert.deepEqual(await texts(`${OPEN} .sign`), [
      "wall",
      "floor",
      "player",
      "direction asked for",
      "step taken",
      "where it is wrong",
    ]);
    const brightness = async (/** @type {string} */ selector) => {
      const fill = await page.$eval(`${OPEN} ${selector}`, (shape) => getComputedStyle(shape).fill);
      return (fill.match(/\d+/g) ?? []).reduce((sum, channel) => sum + Number(channel), 0);
    };
    const floors = [];
    for (const theme of /** @type {const} */ (["light", "dark"])) {
      await useTheme(theme);
      const wall = await brightness(".panels .stone");
      const floor = await brightness(".panels .floor");
      assert.ok(wall + 100 < floor, theme);
      assert.deepEqual(
        [await brightness(".sign .stone"), await brightness(".sign .floor")],
        [wall, floor],
      );
      floors.push(floor);
    }
    assert.ok(floors[0] > floors[1]);
  });

  test("a large map is cropped, and only its wrong outcome is red", async (page) => {
    await openCase("large map", "cases/maps.yaml", 390);
    assert.match(await text(`${OPEN} .message`), /^outcome 2:/);
    assert.deepEqual(await texts(`${OPEN} .wrong figcaption`), ["✗ Expected outcome 2"]);
    assert.deepEqual(await texts(`${OPEN} .right figcaption`), [
      "✓ Expected outcome 1",
      "✓ The engine's answer",
    ]);
    assert.equal(await text(`${OPEN} .before .extent`), "rows 24-38 of 60, columns 21-41 of 60");
    assert.equal(await isInView(page, `${OPEN} .wrong circle`), true);
  });

  test("a picture that can't be drawn says why", async () => {
    await visit("newer/index.html", { case: "cases/a.yaml", name: "crow" });
    assert.equal(
      await text(`${OPEN} .note`),
      "It can't be drawn: this holmgang doesn't know its kind",
    );
    assert.match(await text(`${OPEN} pre`), /#@#/);
  });
};
