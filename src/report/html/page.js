// The page itself: the verdict, the filters, and the lists of cases and files.

/**
 * @typedef {{file: string, line: number, index: number, name: string, kind: string | null,
 *   status: string, tags: string[], reason: string | null, message: string | null,
 *   evidence: string, picture?: any}} Case
 * @typedef {Record<string, number>} Summary
 */

const CASES_A_PAGE = 50;
const FILES_A_PAGE = 25;
/** @type {Record<string, string>} */
const SIGNS = { error: "!", fail: "✗", cancelled: "■", xfail: "≈", skip: "»", pass: "✓" };
const STATUSES = Object.keys(SIGNS);

const byId = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const run = JSON.parse(byId("run-data").textContent ?? "");
/** @type {Case[]} */
const cases = JSON.parse(byId("case-data").textContent ?? "");
const labels = run.solver ? { wrong: "Answered", right: "Right" } : { wrong: "Expected", right: "Actual" };
/** @type {Set<string>} */
const chosenStatuses = new Set();

const counted = (/** @type {number} */ count, /** @type {string} */ noun) =>
  `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
const present = (/** @type {Summary} */ summary) => STATUSES.filter((status) => summary[status] > 0);
const anchorOf = (/** @type {Case} */ item) => `case=${encodeURIComponent(item.file)}:${item.line}.${item.index}`;

/** @param {string} status */
function badge(status, text = status) {
  return html("span", { class: `badge ${status}` }, html("span", { "aria-hidden": "true" }, SIGNS[status]), text);
}

/** @param {string} message with values in backticks */
function withCode(message) {
  return message.split(/`([^`]+)`/).map((part, index) => (index % 2 ? html("code", {}, part) : part));
}

/** @param {Summary} summary */
function segments(summary) {
  return present(summary).map((status) => html("span", { class: status, style: `flex-grow:${summary[status]}` }));
}

function showVerdict() {
  byId("bar").append(...segments(run.summary));
  const { kinds, tags, exclude_tags: excluded, filters, rerun_failed: isRerun } = run.selection ?? {};
  const flags = Object.entries({ kind: kinds, tag: tags, "exclude-tag": excluded, filter: filters });
  const facts = [
    `${counted(run.summary.total, "case")} in ${counted(run.fileCount, "file")}`,
    `${run.seconds.toFixed(2)} s`,
    `seed ${run.seed}`,
    run.shard && `shard ${run.shard.index}/${run.shard.count}`,
    run.solver && `judging ${run.solver}`,
    isRerun && "--rerun-failed",
    ...flags.flatMap(([flag, values]) => (values ?? []).map((/** @type {string} */ value) => `--${flag} ${value}`)),
  ];
  byId("facts").textContent = facts.filter(Boolean).join(" · ");
}

function showNotes() {
  const note = (/** @type {string} */ title, style = "") => (/** @type {string} */ text) =>
    byId("notes").append(html("p", { class: `note ${style}` }, html("b", {}, `${title}: `), withCode(text)));
  run.problems.forEach(note("Error", "error"));
  run.warnings.forEach(note("Warning"));
  run.hints.forEach(note("Hint"));

  const listed = (/** @type {string} */ status) => cases.filter((item) => item.status === status).length;
  const leftOut = STATUSES.filter((status) => run.summary[status] > listed(status)).map(
    (status) => `${grouped(run.summary[status] - listed(status))} of ${grouped(run.summary[status])} ${status}`,
  );
  const undrawn = cases.filter((item) => item.picture === undefined).length;
  if (undrawn > 0) leftOut.push(counted(undrawn, "picture"));
  if (run.fileCount > run.files.length) leftOut.push(counted(run.fileCount - run.files.length, "file row"));
  if (leftOut.length > 0) {
    note("Left out to keep this page small")(
      `${leftOut.join(", ")}. The counts are whole, and report.json lists every case.`,
    );
  }
}

/** @param {Case} item */
function caseBody(item) {
  const draw = item.picture && item.kind && pictures[item.kind];
  // A picture shows a difference better than text does, but not what a program was sent or said.
  const evidence = (!draw || run.solver || item.status === "xfail") && item.evidence;
  return html(
    "div",
    { class: "body" },
    item.message && html("p", { class: "message" }, item.reason && html("b", {}, `${item.reason}: `), withCode(item.message)),
    draw && draw(item.picture, labels),
    evidence && html("pre", { class: "scroll" }, evidence),
    item.picture === undefined && html("p", { class: "quiet" }, "Its picture was left out; --explain shows the working."),
    html(
      "p",
      { class: "foot" },
      html("a", { href: `#${anchorOf(item)}` }, "Link to this case"),
      item.tags.map((tag) => html("span", { class: "tag" }, tag)),
    ),
  );
}

/**
 * @param {Case} item
 * @param {boolean} isOpen
 */
function caseRow(item, isOpen) {
  const summary = html(
    "summary",
    {},
    badge(item.status),
    html("span", { class: "name" }, item.name),
    html("span", { class: "place" }, `${item.file}:${item.line}`),
    item.message && html("span", { class: "gist" }, withCode(item.message)),
  );
  const row = html("details", { class: "case", id: anchorOf(item) }, summary);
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

/**
 * Fills `list` a page at a time.
 * @template T
 * @param {HTMLElement} list
 * @param {HTMLElement} button
 * @param {T[]} items
 * @param {number} pageSize
 * @param {(item: T, index: number) => Element} render
 */
function paginate(list, button, items, pageSize, render) {
  const showMore = (/** @type {number} */ count) => {
    const shown = list.children.length;
    list.append(...items.slice(shown, shown + count).map((item, index) => render(item, shown + index)));
    button.hidden = list.children.length === items.length;
    button.textContent = `Show more (${grouped(items.length - list.children.length)} left)`;
  };
  list.replaceChildren();
  button.onclick = () => showMore(4 * pageSize);
  showMore(pageSize);
}

/** @param {Case} [linked] a case to put first, and open */
function showCases(linked) {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const [kind, tag] = [byId("kind").value, byId("tag").value];
  const found = cases.filter((item) => {
    const text = `${item.name} ${item.file}:${item.line} ${item.message ?? ""} ${item.tags.join(" ")}`.toLowerCase();
    return (
      (chosenStatuses.size === 0 || chosenStatuses.has(item.status)) &&
      (!kind || item.kind === kind) &&
      (!tag || item.tags.includes(tag)) &&
      words.every((word) => text.includes(word))
    );
  });
  const ordered = linked ? [linked, ...found.filter((item) => item !== linked)] : found;
  const count = found.length === cases.length ? "" : `${grouped(found.length)} of `;
  byId("count").textContent =
    found.length === 0 ? "No case matches." : `${count}${counted(cases.length, "case")}, failures first`;
  const opensFirst = Boolean(linked) || ["fail", "error"].includes(ordered[0]?.status);
  paginate(byId("cases"), byId("more"), ordered, CASES_A_PAGE, (item, index) => caseRow(item, opensFirst && index === 0));
}

/** @param {{file: string, summary: Summary}} entry */
function fileRow({ file, summary }) {
  const row = html(
    "button",
    { type: "button", class: "file", title: "Show this file's cases" },
    html("span", { class: "place" }, file),
    html("span", { class: "counts" }, present(summary).map((status) => badge(status, `${grouped(summary[status])} ${status}`))),
    html("span", { class: "bar", "aria-hidden": "true" }, segments(summary)),
  );
  row.onclick = () => {
    byId("search").value = `${file}:`;
    showCases();
    byId("search").focus();
  };
  return row;
}

function showFilters() {
  for (const status of present(run.summary)) {
    const text = `${status} ${grouped(run.summary[status])}`;
    const chip = html("button", { type: "button", "aria-pressed": "false", "data-status": status }, badge(status, text));
    chip.onclick = () => {
      if (!chosenStatuses.delete(status)) chosenStatuses.add(status);
      chip.setAttribute("aria-pressed", String(chosenStatuses.has(status)));
      showCases();
    };
    byId("statuses").append(chip);
  }
  const offer = (/** @type {string} */ id, /** @type {string[]} */ values) =>
    [...new Set(values)].sort().forEach((value) => byId(id).append(html("option", { value }, value)));
  offer("kind", cases.flatMap((item) => item.kind ?? []));
  offer("tag", cases.flatMap((item) => item.tags));

  byId("filters").addEventListener("input", () => showCases());
  byId("filters").addEventListener("submit", (event) => event.preventDefault());
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && document.activeElement !== byId("search")) {
      event.preventDefault();
      byId("search").focus();
    }
  });
}

function followLink() {
  const anchor = location.hash.slice(1);
  const linked = cases.find((item) => anchorOf(item) === anchor);
  if (linked && !document.getElementById(anchor)) showCases(linked);
  const row = linked && document.getElementById(anchor);
  if (row instanceof HTMLDetailsElement) {
    row.open = true;
    row.scrollIntoView();
    row.querySelector("summary")?.focus();
  }
}

showVerdict();
showNotes();
showFilters();
showCases();
paginate(byId("files"), byId("more-files"), run.files, FILES_A_PAGE, fileRow);
followLink();
window.addEventListener("hashchange", followLink);
