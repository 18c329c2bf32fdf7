// Every page can be read on a phone and on a desktop.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { WIDTHS, settle, test, visit } = require("./driver.js");
const { measure } = require("./measure.js");

/** A larger file is generated and its cases are much alike, so this many, evenly spread, stand for it. */
const CASES_A_FILE = 150;

/** @typedef {import("puppeteer-core").Page} Page */

/** Opens the listed cases, and measures them with each battle at its start, middle and end. */
async function checkCases(/** @type {Page} */ page) {
  await page.evaluate((most) => {
    const more = /** @type {HTMLElement} */ (document.querySelector("#more"));
    while (!more.hidden) more.click();
    const rows = [...document.querySelectorAll("details.case")];
    rows.forEach((row, at) => {
      if (at % Math.ceil(rows.length / most) > 0) row.remove();
      else if (!row.hasAttribute("open")) row.querySelector("summary")?.click();
    });
  }, CASES_A_FILE);
  for (const part of (await page.$("[type=range]")) ? [0, 0.5, 1] : [0]) {
    await page.$$eval(
      "input[type=range]",
      (sliders, part) =>
        sliders.forEach((slider) => {
          slider.value = String(Math.round(Number(slider.max) * part));
          slider.dispatchEvent(new Event("input"));
        }),
      part,
    );
    await settle();
    assert.deepEqual(await page.evaluate(measure, ".case[open]"), []);
  }
}

module.exports = () => {
  test("the measure finds each kind of flaw", async (page) => {
    await visit("shipped/index.html", { case: "cases/a.yaml", name: "wide" }, 390);
    const spoilers = {
      "px$": "svg text { font-size: 10px }",
      overlaps: "svg text { font-size: 40px !important }",
      "px wide": "#cases { width: 500px }",
      "no cue": ".cue { display: none }",
      "split between lines": ".whole { display: inline-block; width: 1ch; white-space: normal !important }",
    };
    for (const [flaw, content] of Object.entries(spoilers)) {
      const style = await page.addStyleTag({ content });
      const flaws = await page.evaluate(measure, ".case[open]");
      assert.ok(flaws.some((it) => new RegExp(flaw).test(it)), flaw);
      await style.evaluate((it) => it.remove());
    }
  });

  for (const width of WIDTHS) {
    test(`the shipped suite at ${width} px`, async (page) => {
      /** @type {{cases: {file: string}[]}} */
      const { cases } = JSON.parse(fs.readFileSync("shipped/report.json", "utf8"));
      await visit("shipped/index.html", "", width);
      assert.deepEqual(await page.evaluate(measure, "body"), []);
      for (const file of new Set(cases.map((it) => it.file))) {
        await page.evaluate((hash) => new Promise((done) => {
          window.addEventListener("hashchange", () => done(null), { once: true });
          location.hash = hash;
        }), String(new URLSearchParams({ file })));
        await checkCases(page);
      }
    });

    test(`other reports at ${width} px`, async (page) => {
      for (const folder of ["compared", "allowed", "judged"]) {
        await visit(`${folder}/index.html`, "", width);
        await checkCases(page);
        assert.deepEqual(await page.evaluate(measure, "body"), []);
      }
    });

    test(`the grades at ${width} px`, async (page) => {
      await visit("graded/grades.html", "", width);
      await page.$$eval(".grade button", (buttons) => buttons.forEach((button) => button.click()));
      await settle();
      assert.deepEqual(await page.evaluate(measure, "header, main"), []);
    });

    test(`the feedback pages at ${width} px`, async (page) => {
      for (const file of fs.readdirSync("graded/feedback")) {
        await visit(`graded/feedback/${file}`, "", width);
        assert.deepEqual(await page.evaluate(measure, "header, main"), []);
      }
    });
  }
};
