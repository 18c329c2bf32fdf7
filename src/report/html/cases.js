// The report's cases: a row for each, and the links that lead to them.

/**
 * @typedef {{file: string, line: number, index: number, name: string, kind: string | null,
 *   status: string, tags: string[], canBeDrawn: boolean, reason?: string, change?: string,
 *   isAllowed?: boolean, hasRightAnswer?: boolean, message?: string, description?: string,
 *   evidence?: string, picture?: any, working?: string, fingerprint?: string, label?: string}} Case
 */

/** @type {Case[]} */
const cases = stored("row-data");

/** @type {Record<string, {words: string, status: string}>} how a case can differ from the baseline */
const CHANGES = {
  new_failure: { words: "new failure", status: "fail" },
  newly_skipped: { words: "newly skipped", status: "skip" },
  fixed: { words: "fixed", status: "pass" },
  known_failure: { words: "known failure", status: "xfail" },
};

/**
 * The cases of a file that a link may mean. There are several only if the file repeats itself.
 * @param {string} file
 * @param {"name" | "fingerprint"} key
 * @param {string | undefined} value
 */
function namesakes(file, key, value) {
  return cases
    .filter((item) => item.file === file && item[key] === value)
    .sort((a, b) => a.index - b.index);
}

/** @param {Case} item */
function linkTo(item) {
  const link = new URLSearchParams({ case: item.file, name: item.name });
  // Such a case is named after its line or its setup, so an edit may give its name to another.
  if (item.fingerprint) link.set("fingerprint", item.fingerprint);
  const key = item.fingerprint ? "fingerprint" : "name";
  const repeat = namesakes(item.file, key, item[key]).indexOf(item);
  if (repeat > 0) link.set("repeat", String(repeat));
  return `#${link}`;
}

/**
 * The case that an address leads to, and what to tell the reader about it.
 * @param {URLSearchParams} address
 * @returns {{item?: Case, remark?: Child[]}}
 */
function linkedCase(address) {
  const file = address.get("case");
  if (file === null) return {};
  const name = address.get("name") ?? "";
  const absence =
    cases.length < run.summary.total
      ? "is not in this report, or was left out of this page"
      : "is not in this report";
  const repeat = Number(address.get("repeat"));
  const fingerprint = address.get("fingerprint") ?? undefined;
  const item = fingerprint
    ? namesakes(file, "fingerprint", fingerprint)[repeat]
    : namesakes(file, "name", name)[repeat];
  if (item && item.fingerprint === fingerprint) return { item };
  const [namesake] = namesakes(file, "name", name);
  if (namesake?.fingerprint) {
    const doubt =
      "No case here is just as it was when this link was made. This one has the same name, but may be another case.";
    return { item: namesake, remark: [doubt] };
  }
  // A name that was made from a line means nothing in another file.
  const moved = cases.find((other) => other.name === name && !name.startsWith("("));
  const offer = moved
    ? [" There is one of that name in ", html("a", { href: linkTo(moved) }, moved.file), "."]
    : [];
  return { remark: [`The case “${name}” of ${file} ${absence}.`, ...offer] };
}

/**
 * @param {Case} item
 * @returns {Child[]}
 */
function caseWorking({ kind, picture: data, working, canBeDrawn, hasRightAnswer }) {
  if (kind && data) {
    const right = run.solver && !hasRightAnswer ? PROGRAM : ENGINE;
    return [picture(kind, data, { wrong: run.solver ? PROGRAM : "The case expects", right })];
  }
  const remark = (/** @type {string} */ text) =>
    html(
      "p",
      { class: "quiet" },
      withCode(`Its picture was left out to keep this page small. ${text}`),
    );
  if (!working)
    return [
      canBeDrawn &&
        remark("A run of fewer cases draws it, and `--explain` gives the working as text."),
    ];
  return [
    printed(working, "The engine's working"),
    remark(working.endsWith("…") ? "The whole working is in report.json." : ""),
  ];
}

/** @param {Case} item */
function caseBody(item) {
  // A picture shows a difference better than text does, but not what a program was sent or said.
  const needsEvidence =
    !item.picture || item.picture.error || run.solver || item.status === "xfail";
  return html(
    "div",
    { class: "body" },
    item.description && html("p", { class: "description" }, unbroken(item.description)),
    item.message &&
      html(
        "p",
        { class: "message" },
        item.reason && html("b", {}, `${item.reason}: `),
        withCode(item.message),
      ),
    caseWorking(item),
    needsEvidence && item.evidence && printed(item.evidence),
    html(
      "p",
      { class: "foot" },
      html("a", { href: linkTo(item) }, "Link to this case"),
      item.tags.map((tag) => html("span", { class: "tag" }, tag)),
    ),
  );
}

/**
 * @param {Case} item
 * @param {boolean} isOpen
 */
function caseRow(item, isOpen) {
  const change = item.change && CHANGES[item.change];
  const summary = html(
    "summary",
    {},
    badge(item.status),
    html(
      "span",
      {},
      html("span", { class: "name" }, unbroken(item.name)),
      change && [
        " ",
        html(
          "span",
          { class: `change ${change.status}` },
          change.words,
          item.isAllowed && ", allowed",
        ),
      ],
    ),
    html("span", { class: "place" }, unbroken(`${item.file}:${item.line}`)),
    item.message && html("span", { class: "gist" }, withCode(item.message)),
  );
  const row = html("details", { class: "case" }, summary);
  // Drawing only on opening is what lets a page of thousands open at once.
  const draw = () => row.children.length === 1 && row.append(caseBody(item));
  summary.addEventListener("click", draw);
  row.addEventListener("toggle", draw);
  if (isOpen) {
    draw();
    row.open = true;
  }
  return row;
}
