// The report: its header, what changed since a baseline, and the lists of cases and files.

const CASES_A_PAGE = 50;
const FILES_A_PAGE = 25;

const isRed = (/** @type {Case} */ item) => item.status === "fail" || item.status === "error";

function runFacts() {
  const {
    kinds,
    tags,
    exclude_tags: excluded,
    filters,
    all_tags: needsAllTags,
    rerun_failed: isRerun,
  } = run.selection ?? {};
  const flags = Object.entries({
    kind: kinds,
    tag: tags,
    "exclude-tag": excluded,
    filter: filters,
  });
  return [
    `${counted(run.summary.total, "case")} in ${counted(run.fileCount, "file")}`,
    run.notSelected,
    `${run.seconds.toFixed(2)} s`,
    `seed ${run.seed}`,
    run.shard && `shard ${run.shard.index}/${run.shard.count}`,
    run.solver && `judging ${run.solver}`,
    run.usage &&
      `worst answer: ${run.usage.cpu_seconds.toFixed(3)} s of CPU, ${run.usage.peak_mib.toFixed(1)} MiB`,
    isRerun && "--rerun-failed",
    needsAllTags && "--all-tags",
    run.selection?.include_skipped && "--include-skipped",
    ...flags.flatMap(([flag, values]) =>
      (values ?? []).map((/** @type {string} */ value) => `--${flag} ${value}`),
    ),
  ];
}

function showWhatIsLeftOut() {
  const listed = (/** @type {string} */ status) =>
    cases.filter((item) => item.status === status).length;
  const leftOut = STATUSES.filter((status) => run.summary[status] > listed(status)).map(
    (status) =>
      `${grouped(run.summary[status] - listed(status))} of ${grouped(run.summary[status])} ${status}`,
  );
  const undrawn = cases.filter((item) => item.canBeDrawn && !item.picture).length;
  if (undrawn > 0) leftOut.push(counted(undrawn, "picture"));
  if (run.fileCount > run.files.length)
    leftOut.push(counted(run.fileCount - run.files.length, "file row"));
  if (leftOut.length === 0) return;
  showNotes("Left out to keep this page small", [
    `${leftOut.join(", ")}. The counts are whole, and report.json lists every case.`,
  ]);
}

/**
 * @typedef {{count: number, cases: {file: string, name: string}[]}} NamedCases
 * @param {{baseline: string, tally: string, removed: NamedCases, added: NamedCases}} changes
 */
function showChanges({ baseline, tally, removed, added }) {
  const list = (/** @type {string} */ what, /** @type {NamedCases} */ { count, cases: named }) =>
    count > 0 &&
    html(
      "details",
      { class: "named", open: what === "removed" && count <= 5 && "open" },
      html("summary", {}, `${counted(count, "case")} ${what}`),
      html(
        "ul",
        {},
        named.map(({ file, name }) =>
          html("li", {}, unbroken(name), " ", html("span", { class: "place" }, file)),
        ),
        count > named.length &&
          html(
            "li",
            { class: "quiet" },
            `and ${grouped(count - named.length)} more, which report.json lists`,
          ),
      ),
    );
  const headline = html("p", { class: "message" }, html("b", {}, tally), ` since ${baseline}`);
  fill(byId("changes"), {}, [headline, list("removed", removed), list("added", added)]).hidden =
    false;
}

/**
 * Fills `list` a page at a time.
 * @template T
 * @param {HTMLElement} list
 * @param {HTMLElement} button
 * @param {T[]} items
 * @param {number} pageSize
 * @param {(item: T, index: number) => HTMLElement} render
 */
function paginate(list, button, items, pageSize, render, firstCount = pageSize) {
  const showMore = (/** @type {number} */ count) => {
    const shown = list.children.length;
    const rows = items
      .slice(shown, shown + count)
      .map((item, index) => render(item, shown + index));
    list.append(...rows);
    button.hidden = list.children.length === items.length;
    button.textContent = `Show more (${grouped(items.length - list.children.length)} left)`;
    return rows;
  };
  list.replaceChildren();
  button.onclick = () => {
    const [first] = showMore(4 * pageSize);
    (first.querySelector("summary") ?? first).focus();
  };
  showMore(firstCount);
}

/**
 * @param {number} found
 * @param {number} unlisted
 * @param {string} order
 */
function countLine(found, unlisted, order) {
  if (found === 0 && unlisted === 0) return "No case matches.";
  const part = found === cases.length ? "" : `${grouped(found)} of `;
  const line =
    found === 0
      ? "No case on this page matches"
      : `${part}${counted(cases.length, "case")}, ${order}`;
  if (unlisted === 0) return line;
  return `${line}. This page leaves out ${counted(unlisted, "case")} that may match; report.json lists every case.`;
}

/**
 * Whether the first case is red and no other needs a look, which its picture would push out of sight.
 * @param {Case[]} found
 */
function hasLoneFailure([first, ...others]) {
  if (!first || !isRed(first)) return false;
  return !others.some((item) => isRed(item) || item.change);
}

/** @param {URLSearchParams} address */
function orderOf(address) {
  if (address.has("search")) return "best match first";
  if (run.comparison) return "changes first";
  return run.solver ? "smallest failure first" : "failures first";
}

/**
 * What Back and a reload bring back. `seconds` tells this run from a later one at the same address.
 * @typedef {{seconds: number, shown: number, open: number[], scrolled: number}} View
 */

function rememberView() {
  const rows = [...byId("cases").children];
  const open = rows.flatMap((row, index) => (row.hasAttribute("open") ? index : []));
  history.replaceState({ seconds: run.seconds, shown: rows.length, open, scrolled: scrollY }, "");
}

/** @returns {View | null} */
function rememberedView() {
  return history.state?.seconds === run.seconds ? history.state : null;
}

/**
 * @param {URLSearchParams} address
 * @param {View | null} view
 */
function showCases(address, view) {
  setFilters(address);
  const found = matchingCases(address);
  const { item: linked, remark } = linkedCase(address);
  const ordered = linked ? [linked, ...found.filter((item) => item !== linked)] : found;
  byId("link-note").replaceChildren(...(remark ? [html("p", { class: "note" }, remark)] : []));
  byId("count").textContent = countLine(found.length, unlistedCount(address), orderOf(address));
  const opensFirst = address.has("case") ? Boolean(linked) : hasLoneFailure(found);
  const open = view?.open ?? (opensFirst ? [0] : []);
  /** @type {(item: Case, index: number) => HTMLElement} */
  const row = (item, index) => caseRow(item, open.includes(index));
  paginate(byId("cases"), byId("more"), ordered, CASES_A_PAGE, row, view?.shown);
  if (view) return scrollTo(0, view.scrolled);
  if (address.has("case")) byId("link-note").scrollIntoView();
  if (linked) byId("cases").querySelector("summary")?.focus({ preventScroll: true });
}

/** @param {{text: string, faultIn: string | null}} conclusion */
function showConclusion({ text, faultIn }) {
  // The failures are listed from the smallest.
  const smallest = cases.find((item) =>
    faultIn ? item.kind === faultIn && item.reason === "wrong" : item.reason,
  );
  const link =
    smallest &&
    html(
      "p",
      {},
      faultIn ? "Its smallest wrong answer: " : "The smallest failure: ",
      html("a", { href: linkTo(smallest) }, unbroken(smallest.name)),
    );
  const title = html("h2", {}, faultIn ? "Likely fault" : "What the failures share");
  byId("notes").append(
    html("section", { class: "note diagnosis fail" }, title, html("p", {}, withCode(text)), link),
  );
}

/**
 * @param {URLSearchParams} address
 * @param {boolean} isNewStep whether Back should undo it
 */
function go(address, isNewStep) {
  showCases(address, null);
  history[isNewStep ? "pushState" : "replaceState"](null, "", `#${address}`);
}

/** @param {{file: string, summary: Summary}} entry */
function fileRow({ file, summary }) {
  const row = html(
    "button",
    { type: "button", class: "file", title: "Show this file's cases" },
    html("span", { class: "place" }, unbroken(file)),
    html(
      "span",
      { class: "counts" },
      present(summary).map((status) => badge(status, `${grouped(summary[status])} ${status}`)),
    ),
    html("span", { class: "bar", "aria-hidden": "true" }, segments(summary)),
  );
  row.onclick = () => {
    go(new URLSearchParams({ file }), true);
    byId("cases-title").focus();
    byId("cases-title").scrollIntoView();
  };
  return row;
}

showHeader(run.summary, runFacts());
showNotes("Error", run.problems, "error");
if (run.comparison?.allowance) showNotes("Failures were allowed", [run.comparison.allowance]);
showNotes("Warning", run.warnings);
run.diagnosis.forEach(showConclusion);
showNotes("Hint", run.hints);
showWhatIsLeftOut();
if (run.comparison) showChanges(run.comparison);
const setFilters = makeFilters(caseFilters(), go);
paginate(byId("files"), byId("more-files"), run.files, FILES_A_PAGE, fileRow);
showCases(currentAddress(), rememberedView());
window.addEventListener("hashchange", () => showCases(currentAddress(), rememberedView()));
// A toggle doesn't bubble, and a link's click must be seen before it leaves.
byId("cases").addEventListener("toggle", rememberView, true);
document.addEventListener("click", (event) => {
  if (event.target instanceof Element && event.target.closest("a, #more")) rememberView();
});
