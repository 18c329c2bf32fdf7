// The grades page and the feedback pages.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const {
  ODD_NAME,
  WIDTHS,
  becomes,
  settle,
  shownTexts,
  test,
  text,
  texts,
  visit,
} = require("./driver.js");

const MARKUP = "<img src=x onerror=alert(1)>";
const FIELDS = {
  rank: "rank",
  verdict: "verdict",
  language: "language",
  bytes: "bytes",
  uncounted: "uncounted_bytes",
  passed: "passed",
  points: "points",
  cpu: "cpu_seconds",
  memory: "peak_mib",
  name: "name",
};

const names = () => texts("tbody:not([hidden]) > .grade .column-name");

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
      assert.deepEqual(
        await names(),
        submissions.map((it) => it.name),
      );
      for (const [column, field] of Object.entries(FIELDS).reverse()) {
        const values = async () =>
          (await names()).map((name) => submissions.find((it) => it.name === name)?.[field]);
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
    assert.match(
      body,
      /Likely fault: its answers are those of a program that .*jarl.*wall-jarl-damage/,
    );
    assert.equal((await texts(".comparison tr"))[0], "|The program's answer|The engine's answer");
    assert.ok(await page.$(".body svg .arrow"));
    assert.deepEqual(await texts(".printed figcaption"), [
      "The program's input",
      "Its standard output",
      "To see it again",
    ]);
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
    assert.match(
      await openRow(page, "wrong_answer/right.py"),
      /leaves out 20 bytes of header, footer or data/,
    );
    assert.deepEqual(await texts(".grade .column-uncounted"), ["+20", "0", "0", "0", "0", "0"]);
    assert.deepEqual(await texts(".grade .column-language"), [
      "python #1",
      "python #2",
      "python #3",
      "python #3",
      "shell #1",
      "c #1",
    ]);
  });

  test("one language with no markers shows neither", async () => {
    await visit("graded-alone/grades.html");
    assert.deepEqual(await texts(".column-uncounted"), []);
    assert.deepEqual(await texts(".grade .column-language"), ["python"]);
  });

  test("expected verdicts and files that were left out are named", async (page) => {
    assert.match(
      await openRow(page, "wrong_answer/right.py"),
      /Its folder `wrong_answer` expects a wrong answer, and no time-out or crash/,
    );
    assert.deepEqual(await texts(".grade small"), ["expected wrong_answer", "as expected"]);
    assert.match(await text("#notes"), /entries\/notes.txt was left out/);
    assert.match(
      await text("#tally"),
      /^6 submissions: 2 accepted, 4 not accepted; 1 failed as expected, 1 not as expected$/,
    );
  });

  test("filters, the search and the order all live in the address", async (page) => {
    await visit("graded/grades.html");
    await page.select("#language", "c");
    await becomes(names, ["entries/broken.c"]);
    await page.select("#language", "python");
    await page.click("#chips [value=wrong]");
    await page.click("th.column-name button");
    await becomes(names, ["entries/faulty.py", "entries/wrong_answer/known.py"]);
    await page.keyboard.press("/");
    await page.keyboard.type("KNOWN.py");
    await page.reload();
    await page.waitForSelector("th.column-name[aria-sort=ascending]");
    assert.deepEqual(await names(), ["entries/wrong_answer/known.py"]);
    await visit("graded/grades.html", { expected: "no" });
    assert.deepEqual(await names(), ["entries/wrong_answer/right.py"]);
    await visit("graded/grades.html", { search: "nobody" });
    assert.equal(await text("#count"), "No submission matches.");
  });

  test("a search puts the student of that name first, with or without accents", async () => {
    for (const [search, name] of [
      ["Ed Ng", "Ed Ng"],
      ["jose garcia", "José García"],
      ["bjorn", "Bjørn"],
    ]) {
      await visit("named-graded/grades.html", { search });
      assert.equal((await names())[0], `named/${name}.sh`);
    }
  });

  test("an open row has a link, and stays open after a reload", async (page) => {
    const openNames = () => texts("[aria-expanded=true]");
    await openRow(page, "faulty.py");
    const link = await page.$eval(".body .foot a", (link) => link.hash.slice(1));
    await page.reload();
    await becomes(openNames, ["entries/faulty.py"]);
    await visit("graded/grades.html", link);
    assert.deepEqual(await openNames(), ["entries/faulty.py"]);
  });

  test("a build error fits a phone", async (page) => {
    const file = fs.readdirSync("graded/feedback").find((name) => name.startsWith("broken"));
    await visit(`graded/feedback/${file}`, "", 390);
    assert.match(await text("pre"), /^broken\.c:/);
    assert.ok(await page.$eval(".printed .scroll", (box) => box.scrollWidth <= box.clientWidth));
  });

  test("a feedback page that has lost its scripts still shows the failures", async () => {
    const file = fs.readdirSync("graded/feedback").find((name) => name.includes("onerror"));
    const page = fs.readFileSync(`graded/feedback/${file}`, "utf8");
    fs.writeFileSync("stripped.html", page.replace(/<script.*<\/script>/s, ""));
    await visit("stripped.html");
    assert.equal(await text("#outcome"), "crash");
    assert.ok((await shownTexts("pre")).some((lines) => lines.trim() === MARKUP));
  });

  test("sorting keeps an open row as it is", async (page) => {
    await openRow(page, "faulty.py");
    await page.focus(".body [type=range]");
    const first = await text(".body");
    await page.keyboard.press("End");
    await page.keyboard.press("ArrowLeft");
    const stepped = await text(".body");
    assert.notEqual(stepped, first);
    await page.click("th.column-name button");
    await settle();
    assert.equal(await text(".body"), stepped);
    await page.select("#language", "c");
    await page.select("#language", "python");
    await settle();
    assert.equal(await text(".body"), stepped);
  });

  for (const width of WIDTHS) {
    test(`a large class keeps its table and its headings in view at ${width} px`, async (page) => {
      const topOf = (/** @type {string} */ selector) =>
        page.$eval(selector, (element) => element.getBoundingClientRect().top);
      await visit("class-graded/grades.html", "", width);
      assert.ok((await topOf("#grades")) < 900);
      await page.evaluate(() => window.scrollTo(0, document.body.scrollHeight));
      await settle();
      assert.ok((await topOf("#grades")) < 0);
      assert.ok(Math.abs(await topOf("#headings")) < 2);
    });
  }

  test("each submission that the header counts has a row, with its name as it is", async () => {
    await visit("class-graded/grades.html");
    assert.equal(await text("#tally"), "32 submissions: 0 accepted, 31 not accepted, 1 not graded");
    const shown = await shownTexts(".grade .name");
    assert.equal(shown.length, 32);
    assert.deepEqual(shown.slice(-2), ["class/two  `spaces`.sh", "missing.py"]);
    assert.match(await text("#notes"), /30 files left out.*class\/7 {2}`notes`.txt was left out/);
    assert.match(await text("#notes"), /Cases with no tag 100 of 100 points/);
  });

  test("a row links to a page with its own score, failures and picture", async (page) => {
    await visit("graded/grades.html", { search: "faulty.py" });
    await Promise.all([
      page.waitForNavigation(),
      page.click("tbody:not([hidden]) .column-feedback a"),
    ]);
    await page.waitForSelector(".scores");
    assert.equal(await text(".author"), "faulty.py");
    // With 3 for its damage, the jarl needs fewer rounds in each of its four duels.
    assert.equal((await texts(".scores tr"))[1], "All cases|✗1/5|100|20");
    assert.match(await text(".failures summary"), /wrong 4 cases/);
    assert.equal((await texts(".failures li")).length, 4);
    assert.match(await text("main"), /Likely fault: .*jarl/);
    assert.ok(await page.$("svg .arrow"));
  });

  test("a feedback page keeps the spaces and backticks of every name", async (page) => {
    await visit(`vast-graded/feedback/${fs.readdirSync("vast-graded/feedback")[0]}`);
    for (const selector of [".author", ".tag", ".failures .name"]) {
      assert.ok((await shownTexts(selector))[0].includes(ODD_NAME), selector);
    }
    assert.ok((await page.title()).includes(ODD_NAME.replaceAll(" ", "\u00a0")));
  });

  test("a feedback page shows markup as text", async (page) => {
    const file = fs.readdirSync("graded/feedback").find((name) => name.includes("onerror"));
    await visit(`graded/feedback/${file}`);
    assert.equal(await text(".author"), `${MARKUP}.sh`);
    assert.ok((await text("main")).includes(`Its standard error${MARKUP}`));
    assert.equal(await page.$("img"), null);
  });

  test("an answer that never varies has no tick", async () => {
    await visit(`steady/feedback/${fs.readdirSync("steady/feedback")[0]}`);
    assert.deepEqual(await texts("figure.wrong figcaption"), [
      "✗ The program's answer, every time",
    ]);
  });
};
