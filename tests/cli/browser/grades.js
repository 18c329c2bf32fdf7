// The grades page.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { WIDTHS, becomes, test, text, texts, visit } = require("./driver.js");

const MARKUP = "<img src=x onerror=alert(1)>";
const FIELDS = { rank: "rank", verdict: "verdict", language: "language", bytes: "bytes", uncounted: "uncounted_bytes", passed: "passed", points: "points", cpu: "cpu_seconds", memory: "peak_mib", name: "name" };

const names = () => texts(".grade .column-name");

/**
 * Opens a row by keyboard, and returns its text.
 * @param {import("puppeteer-core").Page} page
 * @param {string} name
 */
async function openRow(page, name) {
  await visit("graded/grades.html");
  await (await page.$$(".grade button"))[(await names()).indexOf(`entries/${name}`)].focus();
  await page.keyboard.press("Enter");
  await page.waitForSelector("[aria-expanded=true]");
  return text(".body");
}

module.exports = () => {
  for (const width of WIDTHS) {
    test(`every column sorts both ways at ${width} px`, async (page) => {
      /** @type {{submissions: Record<string, any>[]}} */
      const { submissions } = JSON.parse(fs.readFileSync("graded/grades.json", "utf8"));
      await visit("graded/grades.html", "", width);
      assert.deepEqual(await names(), submissions.map((it) => it.name));
      for (const [column, field] of Object.entries(FIELDS).reverse()) {
        const values = async () => (await names()).map((name) => submissions.find((it) => it.name === name)?.[field]);
        const known = submissions.map((it) => it[field]).filter((value) => value !== null);
        const unknown = Array(submissions.length - known.length).fill(null);
        known.sort((a, b) => Number(a > b) - Number(a < b));

        await page.click(`th.column-${column} button`);
        await becomes(values, [...known, ...unknown]);
        await page.keyboard.press("Enter");
        await page.waitForSelector(`th.column-${column}[aria-sort=descending]`);
        assert.deepEqual(await values(), [...known.reverse(), ...unknown]);
      }
      await page.reload();
      await page.waitForSelector("th.column-rank[aria-sort=descending]");
    });
  }

  test("a wrong program opens to its counterexample and likely faults", async (page) => {
    const body = await openRow(page, "faulty.py");
    assert.match(body, /Likely fault: its answers are those of a program that .*jarl.*wall-jarl-damage/);
    assert.equal((await texts(".comparison tr"))[0], "|The program's answer|The engine's answer");
    assert.ok(await page.$(".body svg .arrow"));
    assert.deepEqual(await texts(".printed figcaption"), ["The program's input", "Its standard output"]);
    await page.click(".grade:has([aria-expanded=true]) .column-bytes");
    await becomes(() => text(".body"), "");
  });

  test("other rows open to a build log or to what the program printed", async (page) => {
    assert.match(await openRow(page, "broken.c"), /^Build log.*missing/s);
    assert.ok((await openRow(page, `${MARKUP}.sh`)).includes(`Its standard error${MARKUP}`));
    assert.equal(await page.$("img"), null);
  });

  test("uncounted bytes and the rank within each language are in the rows", async (page) => {
    // The footer's line has 19 bytes, and takes the line end before it.
    assert.match(await openRow(page, "wrong_answer/right.py"), /leaves out 20 bytes of header or footer/);
    assert.deepEqual(await texts(".grade .column-uncounted"), ["+20", "0", "0", "0", "0", "0"]);
    assert.deepEqual(await texts(".grade .column-language"), ["python #1", "python #2", "python #3", "python #3", "shell #1", "c #1"]);
  });

  test("one language with no markers shows neither", async () => {
    await visit("graded-alone/grades.html");
    assert.deepEqual(await texts(".column-uncounted"), []);
    assert.deepEqual(await texts(".grade .column-language"), ["python"]);
  });

  test("expected verdicts and files that were left out are named", async (page) => {
    assert.match(await openRow(page, "wrong_answer/right.py"), /Its folder wrong_answer expects another verdict/);
    assert.deepEqual(await texts(".grade small"), ["not as expected", "as expected"]);
    assert.match(await text("#notes"), /entries\/notes.txt was left out/);
    assert.match(await text("#tally"), /^6 submissions: 1 accepted/);
  });
};
