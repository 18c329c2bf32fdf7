// Runs inside the report, uses it as a person would, and leaves its result on the body.
async function useThePage() {
  const all = (/** @type {string} */ selector, /** @type {ParentNode} */ within = document) =>
    /** @type {HTMLInputElement[]} */ ([...within.querySelectorAll(selector)]);
  const texts = (/** @type {string} */ selector) => all(selector).map((element) => element.textContent).join("|");
  const expect = (/** @type {unknown} */ found, /** @type {unknown} */ wanted) => {
    if (found !== wanted) throw new Error(`found ${found}, not ${wanted}`);
  };
  const enter = (/** @type {string} */ selector, /** @type {string} */ value) => {
    all(selector)[0].value = value;
    all(selector)[0].dispatchEvent(new Event("input", { bubbles: true }));
  };
  const names = () => texts(".case .name");
  const script = "<" + "script>document.title = 'pwned'</" + "script><img src=x onerror=alert(1)>";

  // Failures come first, a name stays text, and the page owns up to what it left out.
  expect(names().startsWith(`typo|${script}|crow|odd|`), true);
  expect(document.title.startsWith("holmgang: error") && all("img").length, 0);
  expect(/Left out.*of 3,\d+ pass/.test(texts("#notes")), true);
  expect(texts(".case[open] pre").includes("^^^^^^"), true);

  // Filters and search.
  all("[data-status=fail]")[0].click();
  expect(names(), `${script}|crow|odd`);
  enter("#tag", "mine");
  expect(names(), `${script}|crow`);
  enter("#kind", "grid");
  expect(names(), "crow");
  expect(texts("figcaption"), "Before|Expected|✓ Actual|✓ Also right");
  enter("#tag", "");
  enter("#kind", "");
  all("[data-status=fail]")[0].click();
  enter("#search", "JARL beats");
  expect(names(), "jarl beats earl");
  enter("#search", "no such thing");
  expect(texts("#count"), "No case matches.");
  all(".file")[0].click();
  expect(all(".case").length, 4);

  // Opening a battle and stepping it.
  const battle = all(".case")[1];
  all("summary", battle)[0].click();
  expect(texts(".differs"), "rounds3 ✗2");
  const view = () => `${all("output", battle)[0].textContent}, ${all(".arrow", battle).length} blows, ${all(".saxons text:not(.label)", battle).at(-1)?.textContent}`;
  expect(view(), "round 1, 2 blows, 5→1");
  all("[aria-label='Next round']", battle)[0].click();
  expect(view(), "round 2, 2 blows, 1→0");
  enter("[type=range]", "2");
  expect(view(), "at the end, 0 blows, undefined");

  all("summary")[3].click();
  expect(texts(".wrong text"), "-1|✗ breaks here");

  // A link leads to its case even when the filters hide it.
  const link = all(".foot a", battle)[0].getAttribute("href") ?? "";
  enter("#search", "crow");
  await new Promise((resolve) => {
    window.addEventListener("hashchange", resolve);
    location.hash = link;
  });
  expect(texts(".case[open] .name"), script);

  // Every kind of shipped case draws without an error.
  for (const tag of ["published", "rules", "huge"]) {
    enter("#search", "");
    enter("#tag", tag);
    all(".case:not([open]) summary").forEach((summary) => summary.click());
    expect(all(".picture").length, all(".case").length);
    expect(/NaN|undefined/.test(all("#cases")[0].innerHTML), false);
  }
}

useThePage().then(
  () => (document.body.dataset.result = "all checks passed"),
  (error) => (document.body.dataset.result = String(error.stack)),
);
