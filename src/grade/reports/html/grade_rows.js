// The rows of the grades page.

/**
 * @typedef {Submission & {ownName: string, rank: number, languageRank: number, isAsExpected: boolean,
 *   expected: {folder: string, what: string} | null, otherReasons: string[], feedback: string}} Grade
 * @typedef {{name: string, reason: string}} Omission
 * @typedef {Partial<Grade> & {name: string, verdict: string}} Entry one that was not graded has little more
 * @typedef {{key: string, title: string, value: (entry: Entry) => string | number | null | undefined,
 *   show: (grade: Grade) => Child | Child[], isText?: boolean}} Column
 * @typedef {{entry: Entry, text: string, element: HTMLElement, show?: (isOpen: boolean) => void}} Row
 *   `text` is what a search looks in, beside the name
 */

const NOT_GRADED = "not graded";

/** @type {Column} */
const UNCOUNTED = {
  key: "uncounted",
  title: "Uncounted",
  value: (entry) => entry.uncountedBytes,
  show: uncountedCell,
};

/** @type {Column[]} those that sort, which the link to the feedback page follows */
const COLUMNS = [
  {
    key: "rank",
    title: "Rank",
    value: (entry) => entry.rank,
    show: (grade) => grouped(grade.rank),
  },
  {
    key: "name",
    title: "Name",
    value: (entry) => entry.name,
    show: (grade) => nameButton(grade.name),
    isText: true,
  },
  {
    key: "verdict",
    title: "Verdict",
    value: (entry) => entry.verdict,
    show: verdictCell,
    isText: true,
  },
  {
    key: "language",
    title: "Language",
    value: (entry) => entry.language,
    show: languageCell,
    isText: true,
  },
  {
    key: "bytes",
    title: "Bytes",
    value: (entry) => entry.bytes,
    show: (grade) => grouped(grade.bytes),
  },
  ...(run.hasUncountedBytes ? [UNCOUNTED] : []),
  {
    key: "passed",
    title: "Passed",
    value: (entry) => entry.passed,
    show: (grade) => `${grouped(grade.passed)}/${grouped(grade.total)}`,
  },
  {
    key: "points",
    title: "Points",
    value: (entry) => entry.points,
    show: (grade) => String(grade.points),
  },
  {
    key: "cpu",
    title: "CPU s",
    value: (entry) => entry.cpuSeconds,
    show: (grade) => grade.cpuSeconds?.toFixed(3) ?? "–",
  },
  {
    key: "memory",
    title: "MiB",
    value: (entry) => entry.peakMib,
    show: (grade) => grade.peakMib?.toFixed(1) ?? "–",
  },
];

/** @param {string} name a path, which wraps after a slash if it can */
function wrappingName(name) {
  return html(
    "span",
    { class: "name" },
    name.split(/(?<=\/)/).flatMap((part) => [...unbroken(part), html("wbr", {})]),
  );
}

const nameButton = (/** @type {string} */ name) =>
  html("button", { type: "button", "aria-expanded": "false" }, wrappingName(name));

/** @param {Entry} entry */
function statusOf({ verdict, isAsExpected, expected }) {
  if (verdict === NOT_GRADED) return "error";
  if (!isAsExpected) return "fail";
  return expected ? "xfail" : "pass";
}

/** @param {Grade} grade */
function verdictCell(grade) {
  const { expected, isAsExpected } = grade;
  const expectation =
    expected && html("small", {}, isAsExpected ? "as expected" : `expected ${expected.folder}`);
  return [badge(statusOf(grade), grade.verdict), expectation];
}

/** @param {Grade} grade */
function languageCell({ language, languageRank }) {
  if (!run.hasSeveralLanguages) return language;
  return [
    language,
    " ",
    html(
      "span",
      { class: "quiet whole", title: "Rank within the language" },
      `#${grouped(languageRank)}`,
    ),
  ];
}

/** @param {Grade} grade */
function uncountedCell({ uncountedBytes }) {
  if (uncountedBytes === 0) return "0";
  return html("b", { class: "uncounted" }, `+${grouped(uncountedBytes)}`);
}

/** @param {Grade} grade */
function gradeBody(grade) {
  const { expected, uncountedBytes, otherReasons, examples, buildLog } = grade;
  const link = `#${new URLSearchParams({ open: grade.name })}`;
  const say = (/** @type {string} */ text) => html("p", { class: "message" }, withCode(text));
  return html(
    "div",
    { class: "body" },
    expected && say(`Its folder \`${expected.folder}\` expects ${expected.what}.`),
    uncountedBytes > 0 &&
      say(
        `Its rank leaves out ${counted(uncountedBytes, "byte")} of header, footer or data, which the program can use too.`,
      ),
    remarks(grade),
    otherReasons.map((text) => remark("Note", withCode(text))),
    examples.flatMap(exampleParts),
    buildLog === null ? scoreParts(grade) : buildLogPart(buildLog, "Build log"),
    html("p", { class: "foot" }, html("a", { href: link }, "Link to this row")),
  );
}

/**
 * @param {Grade} grade
 * @returns {Row}
 */
function gradeRow(grade) {
  const cells = COLUMNS.map(({ key, title, show, isText }) =>
    html(
      "td",
      { class: `column-${key} ${isText ? "" : "number"}`, "data-title": title },
      show(grade),
    ),
  );
  const link = html(
    "a",
    { href: grade.feedback, "aria-label": `Feedback for ${grade.name}` },
    "Feedback",
  );
  link.onclick = (event) => event.stopPropagation();
  const line = html(
    "tr",
    { class: "grade" },
    cells,
    html("td", { class: "column-feedback" }, link),
  );
  const element = html("tbody", {}, line);
  const show = (/** @type {boolean} */ isOpen) => {
    const body = line.nextElementSibling;
    line.querySelector("button")?.setAttribute("aria-expanded", String(isOpen));
    if (!isOpen) body?.remove();
    else if (!body)
      element.append(html("tr", {}, html("td", { colspan: COLUMNS.length + 1 }, gradeBody(grade))));
  };
  // The name is a button, so a key pressed on it arrives here as a click too.
  line.onclick = () => {
    const isOpen = !line.nextElementSibling;
    show(isOpen);
    noteOpenRow(grade.name, isOpen);
  };
  const { language, verdict, note, examples, otherReasons, hints, diagnosis, faults } = grade;
  const text = [
    language,
    verdict,
    note,
    examples[0]?.message,
    ...otherReasons,
    ...hints,
    ...diagnosis,
    ...faults,
  ].join(" ");
  return { entry: grade, text, element, show };
}

/**
 * The open rows are in the address, so that a reload keeps them.
 * @param {string} name
 * @param {boolean} isOpen
 */
function noteOpenRow(name, isOpen) {
  const address = currentAddress();
  address.delete("open", name);
  if (isOpen) address.append("open", name);
  history.replaceState(null, "", `#${address}`);
}

/**
 * @param {Omission} omission
 * @returns {Row}
 */
function notGradedRow({ name, reason }) {
  const line = html(
    "tr",
    { class: "grade ungraded" },
    html("td", { class: "column-rank" }),
    html("td", { class: "column-name" }, wrappingName(name)),
    html("td", { class: "column-verdict" }, badge("error", NOT_GRADED)),
    html("td", { colspan: COLUMNS.length - 2 }, withCode(reason)),
  );
  return {
    entry: { name, verdict: NOT_GRADED },
    text: `${NOT_GRADED} ${reason}`,
    element: html("tbody", {}, line),
  };
}
