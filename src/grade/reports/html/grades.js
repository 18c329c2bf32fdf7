// The grades page: a table that sorts by any column, and the filters and notes above it.

/** @type {Row[]} best first. Each is made once, so that an open one stays as it is. */
const gradeRows = [...stored("row-data").map(gradeRow), ...run.notGraded.map(notGradedRow)];

const countRows = (/** @type {(entry: Entry) => boolean} */ holds) =>
  gradeRows.filter(({ entry }) => holds(entry)).length;

/** @param {Entry} entry */
function expectationOf({ expected, isAsExpected }) {
  if (!expected) return null;
  return isAsExpected ? "yes" : "no";
}

/** @param {string} verdict */
function verdictStatus(verdict) {
  if (verdict === NOT_GRADED) return "error";
  return verdict === "accepted" ? "pass" : "fail";
}

/** @returns {Filters} */
function gradeFilters() {
  const chips = [];
  for (const verdict of new Set(gradeRows.map(({ entry }) => entry.verdict))) {
    const count = countRows((entry) => entry.verdict === verdict);
    chips.push({
      key: "verdict",
      value: verdict,
      label: badge(verdictStatus(verdict), `${verdict} ${grouped(count)}`),
    });
  }
  for (const [value, status, words] of [
    ["yes", "xfail", "failed as expected"],
    ["no", "fail", "not as expected"],
  ]) {
    const count = countRows((entry) => expectationOf(entry) === value);
    if (count > 0)
      chips.push({ key: "expected", value, label: badge(status, `${words} ${grouped(count)}`) });
  }
  const languages = gradeRows.flatMap(({ entry }) => entry.language ?? []);
  return {
    chips,
    chipKeys: ["verdict", "expected"],
    menus: [{ key: "language", values: languages }],
    linkKeys: [],
  };
}

/**
 * @param {Row} row
 * @param {URLSearchParams} address
 */
function isChosen({ entry }, address) {
  return (
    allows(address, "verdict", entry.verdict) &&
    allows(address, "expected", expectationOf(entry)) &&
    allows(address, "language", entry.language)
  );
}

/** @param {URLSearchParams} address */
function chosenOrder(address) {
  return {
    column: COLUMNS.find(({ key }) => key === address.get("sort")) ?? COLUMNS[0],
    isDescending: address.get("order") === "descending",
  };
}

/**
 * @param {Column} column
 * @param {boolean} isDescending
 */
function sortedRows(column, isDescending) {
  const { compare } = new Intl.Collator("en", { numeric: true });
  return [...gradeRows].sort((first, second) => {
    const a = column.value(first.entry) ?? null;
    const b = column.value(second.entry) ?? null;
    // What wasn't measured comes last in either direction.
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return (
      (isDescending ? -1 : 1) *
      (column.isText ? compare(String(a), String(b)) : Number(a) - Number(b))
    );
  });
}

/** @param {Row[]} sorted */
function arrange(sorted) {
  // A box that is moved forgets how far it was scrolled.
  const boxes = [...document.querySelectorAll(".scroll")].map((box) => ({
    box,
    left: box.scrollLeft,
    top: box.scrollTop,
  }));
  byId("grades").append(...sorted.map((row) => row.element));
  for (const { box, left, top } of boxes) box.scrollTo(left, top);
}

/**
 * @param {number} found
 * @param {string} order
 */
function gradeCountLine(found, order) {
  if (gradeRows.length === 0) return "No submission was graded.";
  if (found === 0) return "No submission matches.";
  const part = found === gradeRows.length ? "" : `${grouped(found)} of `;
  return `${part}${counted(gradeRows.length, "submission")}, sorted by ${order}. Choose a heading to sort, or a row to open it.`;
}

/** @param {URLSearchParams} address */
function showGrades(address) {
  setGradeFilters(address);
  const { column, isDescending } = chosenOrder(address);
  const direction = isDescending ? "descending" : "ascending";
  const search = address.get("search") ?? "";
  const isByMatch = search.trim() !== "" && !address.has("sort");
  COLUMNS.forEach((other, index) =>
    byId("headings").children[index].setAttribute(
      "aria-sort",
      other === column && !isByMatch ? direction : "none",
    ),
  );
  const sorted = sortedRows(column, isDescending);
  const chosen = sorted.filter((row) => isChosen(row, address));
  const found = searched(chosen, search, ({ entry, text }) => ({
    names: [entry.name, entry.ownName ?? entry.name],
    text,
  }));
  arrange(isByMatch ? found : sorted);
  const shown = new Set(found);
  for (const row of gradeRows) {
    row.element.hidden = !shown.has(row);
    row.show?.(address.has("open", row.entry.name));
  }
  byId("grades").hidden = found.length === 0;
  const order = isByMatch ? "best match" : `${column.title}, ${direction}`;
  byId("count").textContent = gradeCountLine(found.length, order);
}

/** As a reader who follows a link expects it. */
function arriveAtGrades() {
  const address = currentAddress();
  showGrades(address);
  const last = address.getAll("open").pop();
  gradeRows.find(({ entry }) => entry.name === last)?.element.scrollIntoView();
}

/**
 * @param {URLSearchParams} address
 * @param {boolean} isNewStep whether Back should undo it
 */
function goToGrades(address, isNewStep) {
  showGrades(address);
  history[isNewStep ? "pushState" : "replaceState"](null, "", `#${address}`);
}

/**
 * In characters. The table's layout is fixed, so a column doesn't grow to fit its numbers by itself.
 * @param {Column} column
 */
function longestCell({ key }) {
  let longest = 0;
  for (const { element } of gradeRows) {
    longest = Math.max(longest, element.querySelector(`.column-${key}`)?.textContent?.length ?? 0);
  }
  return longest;
}

/** @param {Column} column */
function heading(column) {
  const button = html("button", { type: "button" }, column.title);
  button.onclick = () => {
    const address = currentAddress();
    const old = chosenOrder(address);
    address.set("sort", column.key);
    if (old.column === column && !old.isDescending) address.set("order", "descending");
    else address.delete("order");
    goToGrades(address, false);
  };
  if (column.isText) return html("th", { scope: "col", class: `column-${column.key}` }, button);
  return html(
    "th",
    {
      scope: "col",
      class: `column-${column.key} number`,
      style: `--longest: ${longestCell(column)}`,
    },
    button,
  );
}

/**
 * A note that takes one line until it is opened.
 * @param {Child[]} summary
 * @param {Child[][]} items
 * @param {string} [tone] a class
 */
function showFolded(summary, items, tone = "") {
  const list = html(
    "ul",
    {},
    items.map((item) => html("li", {}, item)),
  );
  byId("notes").append(
    html("details", { class: `note named ${tone}` }, html("summary", {}, summary), list),
  );
}

/**
 * @param {Omission[]} listed
 * @param {number} count
 * @param {string} what
 */
function omissionItems(listed, count, what) {
  /** @type {Child[][]} */
  const items = listed.map(({ name, reason }) => [
    ...unbroken(`${name} was ${what}: `),
    ...withCode(reason),
  ]);
  if (count > listed.length)
    items.push([`and ${grouped(count - listed.length)} more, which grades.json lists`]);
  return items;
}

function showGradingNotes() {
  const { problems, notGraded, leftOut, leftOutCount } = run;
  showNotes("Error", problems.slice(0, 1), "error");
  if (problems.length > 1)
    showFolded([html("b", {}, "More errors")], problems.slice(1).map(withCode), "error");
  if (notGraded.length > 0) {
    const summary = [
      html("b", {}, "Error: "),
      `${counted(notGraded.length, "submission")} couldn't be graded`,
    ];
    showFolded(summary, omissionItems(notGraded, notGraded.length, "not graded"), "error");
  }
  if (leftOutCount > 0) {
    showFolded(
      [html("b", {}, "Warning: "), `${counted(leftOutCount, "file")} left out`],
      omissionItems(leftOut, leftOutCount, "left out"),
    );
  }
}

function showWeights() {
  /** @type {WeightedPart[]} */
  const parts = run.weights.filter((/** @type {WeightedPart} */ part) => part.weight > 0);
  if (!run.isAllOrNothing && !parts.some(({ part }) => part === "tag")) return;
  const items = parts.map((part) => [partTitle(part), ` ${part.weight} of 100 points`]);
  showFolded([html("b", {}, "Weights: "), pointsRule(parts)], items, "skip");
}

const statusCounts = Object.fromEntries(
  STATUSES.map((status) => [status, countRows((entry) => statusOf(entry) === status)]),
);
showHeader(statusCounts, [run.kind, `${run.seconds.toFixed(2)} s`, ...conditions()]);
showGradingNotes();
showWeights();
byId("headings").append(
  ...COLUMNS.map(heading),
  html("th", { scope: "col", class: "column-feedback" }, "Page"),
);
const setGradeFilters = makeFilters(gradeFilters(), goToGrades);
arriveAtGrades();
window.addEventListener("hashchange", arriveAtGrades);
