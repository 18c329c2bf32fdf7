// The grades page: a table that sorts by any column, with rows that open.

/**
 * @typedef {{name: string, message: string, picture: any, input: string | null,
 *   stdout: string | null, stderr: string | null}} Counterexample
 * @typedef {{rank: number, name: string, language: string, languageRank: number,
 *   bytes: number, uncountedBytes: number, verdict: string,
 *   expected: string | null, isAsExpected: boolean, passed: number, total: number, points: number,
 *   cpuSeconds: number | null, peakMib: number | null, counterexample: Counterexample | null,
 *   hints: string[], faults: string[], note: string | null, buildLog: string | null}} Grade
 * @typedef {{key: string, title: string, value: (grade: Grade) => string | number | null,
 *   show: (grade: Grade) => Child | Child[], isText?: boolean}} Column
 */

/** @type {Grade[]} best first */
const grades = stored("row-data");
/** @type {Set<Grade>} */
const openGrades = new Set();

/** @type {Column} */
const UNCOUNTED = { key: "uncounted", title: "Uncounted", value: (grade) => grade.uncountedBytes, show: uncountedCell };

/** @type {Column[]} */
const COLUMNS = [
  { key: "rank", title: "Rank", value: (it) => it.rank, show: (it) => grouped(it.rank) },
  { key: "name", title: "Name", value: (it) => it.name, show: (it) => nameButton(it.name), isText: true },
  { key: "verdict", title: "Verdict", value: (it) => it.verdict, show: verdictCell, isText: true },
  { key: "language", title: "Language", value: (it) => it.language, show: languageCell, isText: true },
  { key: "bytes", title: "Bytes", value: (it) => it.bytes, show: (it) => grouped(it.bytes) },
  ...(run.hasUncountedBytes ? [UNCOUNTED] : []),
  { key: "passed", title: "Passed", value: (it) => it.passed, show: (it) => `${grouped(it.passed)}/${grouped(it.total)}` },
  { key: "points", title: "Points", value: (it) => it.points, show: (it) => String(it.points) },
  { key: "cpu", title: "CPU s", value: (it) => it.cpuSeconds, show: (it) => it.cpuSeconds?.toFixed(3) ?? "–" },
  { key: "memory", title: "MiB", value: (it) => it.peakMib, show: (it) => it.peakMib?.toFixed(1) ?? "–" },
];

/** @param {string} name a path, which wraps after a slash if it can */
function nameButton(name) {
  const parts = name.split(/(?<=\/)/).flatMap((part) => [...unbroken(part), html("wbr", {})]);
  return html("button", { type: "button" }, html("span", {}, parts));
}

/** @param {Grade} grade */
function statusOf({ isAsExpected, expected }) {
  if (!isAsExpected) return "fail";
  return expected ? "xfail" : "pass";
}

/** @param {Grade} grade */
function verdictCell(grade) {
  const expectation = grade.expected && html("small", {}, grade.isAsExpected ? "as expected" : "not as expected");
  return [badge(statusOf(grade), grade.verdict), expectation];
}

/** @param {Grade} grade */
function languageCell({ language, languageRank }) {
  if (!run.hasSeveralLanguages) return language;
  return [language, " ", html("span", { class: "quiet whole", title: "Rank within the language" }, `#${grouped(languageRank)}`)];
}

/** @param {Grade} grade */
function uncountedCell({ uncountedBytes }) {
  if (uncountedBytes === 0) return "0";
  return html("b", { class: "uncounted" }, `+${grouped(uncountedBytes)}`);
}

/** @param {Counterexample} found */
function counterexampleParts({ name, message, picture: data, input, stdout, stderr }) {
  return [
    html("p", { class: "message" }, html("b", {}, "Counterexample: "), unbroken(name)),
    html("p", { class: "message" }, withCode(message)),
    picture(run.kind, data, { wrong: PROGRAM, right: ENGINE }),
    input && printed(input, "The program's input"),
    stdout && printed(stdout, "Its standard output"),
    stderr && printed(stderr, "Its standard error"),
  ];
}

/** @param {Grade} grade */
function gradeBody({ verdict, expected, isAsExpected, note, hints, faults, counterexample, buildLog, total, uncountedBytes }) {
  const say = (/** @type {string} */ text) => html("p", { class: "message" }, withCode(text));
  return html(
    "div",
    { class: "body" },
    expected && say(`Its folder \`${expected}\` expects ${isAsExpected ? "this verdict" : "another verdict"}.`),
    note && html("p", { class: "message" }, html("b", {}, "Note: "), withCode(note)),
    verdict === "accepted" && say(`It passed ${counted(total, "case")}${run.fuzz > 0 ? ", and fuzzing found no fault" : ""}.`),
    uncountedBytes > 0 && say(`Its rank leaves out ${counted(uncountedBytes, "byte")} of header or footer, which is code that runs too.`),
    hints.length > 0 &&
      html(
        "p",
        { class: "faults" },
        html("b", {}, faults.length > 0 ? "Likely fault: " : "Pattern: "),
        withCode(`${hints.join("; ")}. `),
        html("span", { class: "place" }, faults.join(" ")),
      ),
    counterexample && counterexampleParts(counterexample),
    buildLog !== null && printed(buildLog || "The build printed nothing.", "Build log"),
  );
}

/** @param {Grade} grade */
function gradeRows(grade) {
  const cells = COLUMNS.map(({ key, title, show, isText }) =>
    html("td", { class: `column-${key} ${isText ? "" : "number"}`, "data-title": title }, show(grade)),
  );
  const row = html("tr", { class: "grade" }, cells);
  const group = html("tbody", {}, row);
  const update = () => {
    row.querySelector("button")?.setAttribute("aria-expanded", String(openGrades.has(grade)));
    row.nextElementSibling?.remove();
    if (openGrades.has(grade)) group.append(html("tr", {}, html("td", { colspan: COLUMNS.length }, gradeBody(grade))));
  };
  // The name is a button, so a key pressed on it arrives here as a click too.
  row.onclick = () => {
    if (!openGrades.delete(grade)) openGrades.add(grade);
    update();
  };
  update();
  return group;
}

/** The order lives in the address after the #, so a reload keeps it. */
function chosenOrder() {
  const address = new URLSearchParams(location.hash.slice(1));
  return { column: COLUMNS.find(({ key }) => key === address.get("sort")) ?? COLUMNS[0], isDescending: address.get("order") === "descending" };
}

function showGrades() {
  const { column, isDescending } = chosenOrder();
  const { compare } = new Intl.Collator("en", { numeric: true });
  const sorted = [...grades].sort((first, second) => {
    const [a, b] = [first, second].map(column.value);
    // What wasn't measured comes last in either direction.
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return (isDescending ? -1 : 1) * (column.isText ? compare(String(a), String(b)) : Number(a) - Number(b));
  });
  const direction = isDescending ? "descending" : "ascending";
  COLUMNS.forEach((it, index) => byId("headings").children[index].setAttribute("aria-sort", it === column ? direction : "none"));
  byId("grades").querySelectorAll(":scope > tbody").forEach((group) => group.remove());
  byId("grades").append(...sorted.map(gradeRows));
  byId("grades").hidden = grades.length === 0;
  byId("count").textContent =
    grades.length === 0 ? "No submission was graded." : `Sorted by ${column.title}, ${direction}. Choose a heading to sort, or a row to open it.`;
}

/** @param {Column} column */
function heading(column) {
  const button = html("button", { type: "button" }, column.title);
  button.onclick = () => {
    const old = chosenOrder();
    history.replaceState(null, "", `#sort=${column.key}${old.column === column && !old.isDescending ? "&order=descending" : ""}`);
    showGrades();
  };
  return html("th", { scope: "col", class: `column-${column.key} ${column.isText ? "" : "number"}` }, button);
}

function gradingFacts() {
  const { protocol, keep_alive: keepsAlive, extended, variants, timeout, cpu_limit: cpu, memory_limit: memory, sandbox } = run.options;
  const limits = [`${timeout} s by the clock`, cpu && `${cpu} s of CPU`, memory && `${grouped(memory)} MiB`];
  return [
    run.kind,
    `${run.seconds.toFixed(2)} s`,
    `seed ${run.seed}`,
    `limits: ${limits.filter(Boolean).join(", ")}`,
    sandbox ? "in the sandbox" : "no sandbox",
    `--fuzz ${run.fuzz}`,
    `--protocol ${protocol}`,
    keepsAlive && "--keep-alive",
    extended && "--extended",
    variants && "--variants",
  ];
}

showHeader(Object.fromEntries(STATUSES.map((status) => [status, grades.filter((it) => statusOf(it) === status).length])), gradingFacts());
showNotes("Error", run.problems, "error");
showNotes("Warning", run.warnings);
byId("headings").append(...COLUMNS.map(heading));
showGrades();
window.addEventListener("hashchange", showGrades);
