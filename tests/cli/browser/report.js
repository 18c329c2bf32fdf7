// The report's lists, filters and links.
const assert = require("node:assert/strict");
const {
  ODD_NAME,
  WIDTHS,
  becomes,
  openCase,
  shownTexts,
  test,
  text,
  texts,
  visit,
} = require("./driver.js");

const MARKUP = "<script>document.title = 'pwned'</script><img src=x onerror=alert(1)>";
const UNNAMED = ["(case at line 27)", "(case at line 30)"];

/** @typedef {import("puppeteer-core").Page} Page */

const names = () => texts(".case .name");
const openNames = () => texts(".case[open] .name");

/** What the controls say is chosen. */
const controls = (/** @type {Page} */ page) =>
  page.$$eval("#filters [aria-pressed=true], #filters input, #filters select", (all) =>
    all.map((it) => /** @type {HTMLInputElement} */ (it).value).filter(Boolean),
  );

module.exports = () => {
  test("failures come first, and a name stays text", async (page) => {
    await visit("shipped/index.html");
    assert.deepEqual((await names()).slice(0, 6), ["typo", ...UNNAMED, MARKUP, "crow", "odd"]);
    assert.match(await page.title(), /^holmgang report: error/);
    assert.equal(await page.$("img"), null);
    await page.click(".case summary");
    assert.match(await text(".case[open] pre"), /\^{6}/);
  });

  test("filters survive a reload, and Back undoes them", async (page) => {
    await visit("shipped/index.html");
    await page.click("[data-key=status][value=fail]");
    await page.select("#tag", "mine");
    assert.deepEqual(await names(), [MARKUP, "crow"]);
    await page.keyboard.press("/");
    await page.keyboard.type("CROW");
    await becomes(names, ["crow"]);

    await page.reload();
    await becomes(names, ["crow"]);
    assert.deepEqual(await controls(page), ["fail", "CROW", "mine"]);
    await page.evaluate(() => history.back());
    await becomes(names, [MARKUP, "crow"]);
    assert.deepEqual(await controls(page), ["fail", "mine"]);
    await page.select("#kind", "grid");
    assert.deepEqual(await names(), ["crow"]);
  });

  test("tags that differ in letter case are one", async () => {
    await visit("shipped/index.html", { tag: "MINE" });
    assert.deepEqual(
      (await texts("#tag option")).filter((tag) => /^mine$/i.test(tag)),
      ["mine"],
    );
    assert.deepEqual(await names(), [MARKUP, "crow"]);
  });

  test("a filter that no case meets can be seen and removed", async (page) => {
    await visit("edited/index.html", { status: "cancelled", tag: "gone" });
    assert.equal(await text("#count"), "No case matches.");
    assert.deepEqual(await controls(page), ["cancelled", "gone"]);
    await page.click(".extra");
    assert.deepEqual(await controls(page), ["gone"]);
  });

  test("a file's row shows that file alone, and drops other filters", async (page) => {
    await visit("shipped/index.html", { search: "crow", status: "fail" });
    await page.click(".file");
    assert.deepEqual(await controls(page), ["cases/a.yaml"]);
    assert.ok((await names()).includes("typo"));
    // The path of this one's file ends with the other's.
    assert.ok(!(await names()).includes("good"));
  });

  test("a link follows its case through an edit, or says that it is gone", async (page) => {
    const linkTo = async (/** @type {string} */ name) => {
      await openCase(name);
      return page.$eval(".case[open] .foot a", (link) => link.hash.slice(1));
    };
    await visit("edited/index.html", await linkTo("crow"));
    assert.deepEqual(await openNames(), ["crow"]);
    assert.equal(await text("#link-note"), "");
    await visit("edited/index.html", await linkTo(MARKUP));
    assert.deepEqual(await openNames(), []);
    assert.equal(
      await text("#link-note"),
      `The case “${MARKUP}” of cases/a.yaml is not in this report.`,
    );
    await visit("edited/index.html", { case: "moved.yaml", name: "odd" });
    await page.click("#link-note a");
    await becomes(openNames, ["odd"]);
  });

  test("a link follows an error with no name past added lines and a like case", async (page) => {
    const links = [];
    for (const name of UNNAMED) {
      await openCase(name);
      links.push(await page.$eval(".case[open] .foot a", (link) => link.hash.slice(1)));
    }
    // One line was deleted and four were added, so the first now stands where the second did.
    await visit("edited/index.html", links[0]);
    assert.deepEqual([await openNames(), await text("#link-note")], [["(case at line 30)"], ""]);
    await visit("edited/index.html", links[1]);
    assert.deepEqual([await openNames(), await text("#link-note")], [["(case at line 33)"], ""]);
    await visit("newer/index.html", links[1]);
    assert.deepEqual(await openNames(), ["(case at line 33)"]);
    await page.click("[data-key=status][value=error]");
    assert.equal(await page.evaluate(() => location.hash), "#status=error");
  });

  test("a link to an error with no name falls back on its line, with a warning", async () => {
    const ofEditedCase = { case: "cases/a.yaml", name: UNNAMED[0], fingerprint: "0" };
    await visit("shipped/index.html", ofEditedCase);
    assert.deepEqual(await openNames(), [UNNAMED[0]]);
    assert.notEqual(await text("#link-note"), "");
    await visit("edited/index.html", ofEditedCase);
    assert.deepEqual(await openNames(), []);
    assert.notEqual(await text("#link-note"), "");
  });

  test("a link to a failure with no name is not taken by its passing twin", async (page) => {
    await visit("alone/index.html");
    const link = await page.$eval(".case[open] .foot a", (link) => link.hash.slice(1));
    await visit("twinned/index.html", link);
    assert.deepEqual([await openNames(), await text("#link-note")], [["J v E (2)"], ""]);
    await visit("mended/index.html", link);
    assert.notEqual(await text("#link-note"), "");
  });

  test("Back from a link brings back the rows as they were", async (page) => {
    await visit("diagnosed/index.html");
    await page.click("#more");
    await page.click(".case:nth-child(142) summary");
    const [name] = await openNames();
    await page.click(".case[open] .foot a");
    await becomes(() => texts(".case:first-child[open] .name"), [name]);
    await page.evaluate(() => history.back());
    await becomes(() => texts(".case:nth-child(142)[open] .name"), [name]);
    const top = await page.$eval(".case[open] .foot", (foot) => foot.getBoundingClientRect().top);
    assert.ok(Math.abs(top) < 1800, String(top));
  });

  test("a search puts the case of that name or setup first", async () => {
    await visit("diagnosed/index.html", { search: "b v k" });
    assert.equal((await names())[0], "B v K");
    await visit("shipped/index.html", { search: "SB v F" });
    assert.equal((await names())[0], MARKUP);
  });

  test("the likely fault links to the smallest wrong answer, and reasons filter", async (page) => {
    await visit("diagnosed/index.html", { reason: "wrong" });
    const [smallest] = await names();
    assert.match(smallest, /^. v .$/);
    await visit("diagnosed/index.html");
    await page.click("#chips [value=crash]");
    assert.deepEqual(await names(), ["J v E", "jarl beats earl"]);
    assert.match(await text("#chips [value=crash]"), /crash 2$/);
    await page.click(".diagnosis a");
    await becomes(openNames, [smallest]);
  });

  test("a large run says where cases were left out", async () => {
    await visit("many/index.html", { search: "short 5099" });
    assert.match(await text("#notes"), /Left out.*4,601 of 5,100 pass/);
    assert.match(
      await text("#count"),
      /^No case on this page matches. This page leaves out 4,601 cases that may match/,
    );
    await visit("many/index.html", { search: "short 5099", status: "fail" });
    assert.equal(await text("#count"), "No case matches.");
    await visit("many/index.html", { case: "many/a.yaml", name: "short 5099" });
    assert.match(await text("#link-note"), /was left out of this page/);
  });

  test("a case that lost its picture shows its working", async (page) => {
    await visit("long/index.html", { case: "long/a.yaml", name: "long 1199" });
    assert.equal(await page.$(".case[open] .picture"), null);
    assert.match(await text(".case[open] pre"), /^round 1 .*\n +vikings +J15/);
    assert.match(await text("#notes"), /Left out.*\d+ pictures/);
  });

  test("after Show more, the focus is on the first new row", async (page) => {
    await visit("shipped/index.html");
    const shown = (await names()).length;
    await page.focus("#more");
    await page.keyboard.press("Enter");
    const focused = () =>
      page.$$eval(".case summary", (rows) =>
        rows.findIndex((row) => row === document.activeElement),
      );
    await becomes(focused, shown);
  });

  test("what is new since a baseline comes first", async (page) => {
    await visit("compared/index.html");
    assert.match(
      await text("#changes"),
      /1 new failure, 1 removed, 1 fixed, 1 known failure, 1 added since before\/report.json/,
    );
    assert.deepEqual(await texts(".named li"), ["gone changing/a.yaml", "fresh changing/a.yaml"]);
    assert.deepEqual(await names(), ["spoilt", "mended", "known", "fresh"]);
    assert.deepEqual(await texts(".change"), ["new failure", "fixed", "known failure"]);
    await page.click("[value=known_failure]");
    assert.deepEqual(await names(), ["known"]);
  });

  for (const width of WIDTHS) {
    test(`two new failures are both on the first screen at ${width} px`, async (page) => {
      await visit("twice/index.html", "", width);
      assert.deepEqual(await texts(".change"), ["new failure", "new failure", "known failure"]);
      assert.deepEqual(await openNames(), []);
      assert.ok(
        await page.$eval(
          ".case:nth-child(2)",
          (row) => row.getBoundingClientRect().bottom <= innerHeight,
        ),
      );
    });
  }

  test("a failure opens by itself only if no other case needs a look", async () => {
    await visit("many/index.html");
    assert.deepEqual(await openNames(), ["bad"]);
    await visit("shipped/index.html", { tag: "mine" });
    assert.deepEqual(await openNames(), []);
    await visit("compared/index.html", { search: "changing", status: "pass" });
    assert.deepEqual(await openNames(), []);
    await visit("compared/index.html", "change=new_failure&change=fixed");
    assert.deepEqual(await openNames(), []);
    await visit("compared/index.html", { change: "new_failure" });
    assert.deepEqual(await openNames(), ["spoilt"]);
  });

  test("a user's text keeps its spaces and backticks wherever it is shown", async (page) => {
    const file = `odd/${ODD_NAME}.yaml`;
    const assertShown = async (/** @type {string[]} */ selectors) => {
      for (const selector of selectors) {
        const shown = await shownTexts(selector);
        assert.ok(
          shown.some((words) => words.includes(ODD_NAME)),
          `${selector}: ${shown}`,
        );
      }
    };
    await visit("oddly-named/index.html", { file });
    await assertShown([
      "#facts",
      "#notes",
      "#changes .message",
      ".named li",
      ".extra",
      ".name",
      ".case .place",
      ".gist",
      ".file",
    ]);
    assert.equal((await texts("#tag option"))[1], ODD_NAME.replaceAll(" ", "\u00a0"));
    await page.$$eval(".case summary", (rows) => rows.forEach((row) => row.click()));
    await assertShown([".description", ".body .message", ".tag", ".fighters", "pre"]);
    await visit("oddly-named/index.html", { case: file, name: "gone" });
    await assertShown(["#link-note"]);
  });

  test("a green report says that failures were allowed", async () => {
    await visit("allowed/index.html");
    assert.equal(
      await text("#outcome, #tally"),
      "passed\n1 passed, 1 failed; 1 known failure allowed",
    );
    assert.match(await text("#notes"), /1 known failure was allowed by `--allow-known`/);
    assert.deepEqual(await texts(".change"), ["known failure, allowed"]);
  });
};
