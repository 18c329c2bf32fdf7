// What all the pages share: their data, the header and the notes.

/** @type {Record<string, string>} each status, most in need of attention first */
const SIGNS = { error: "!", fail: "✗", cancelled: "■", xfail: "≈", skip: "»", pass: "✓" };
const STATUSES = Object.keys(SIGNS);

const byId = (/** @type {string} */ id) =>
  /** @type {HTMLInputElement} */ (document.getElementById(id));
const stored = (/** @type {string} */ id) => JSON.parse(byId(id).textContent ?? "");
const run = stored("run-data");
// It is not in a `noscript`, which stays hidden in a viewer that only strips or blocks scripts.
byId("without-script").remove();

/** @typedef {Record<string, number>} Summary a count for each status */

const present = (/** @type {Summary} */ summary) =>
  STATUSES.filter((status) => summary[status] > 0);

/** @param {string} status */
function badge(status, text = status) {
  return html(
    "span",
    { class: `badge ${status}` },
    html("span", { "aria-hidden": "true" }, SIGNS[status]),
    text,
  );
}

/** @param {Summary} summary */
function segments(summary) {
  return present(summary).map((status) =>
    html("span", { class: status, style: `flex-grow:${summary[status]}` }),
  );
}

/**
 * @param {Summary} summary
 * @param {unknown[]} facts the false and empty ones are left out
 */
function showHeader(summary, facts) {
  byId("bar").append(...segments(summary));
  fill(byId("facts"), {}, [unbroken(facts.filter(Boolean).join(" · "))]);
}

/**
 * @param {string} title
 * @param {string[]} texts
 * @param {string} [tone] a class
 */
function showNotes(title, texts, tone = "") {
  byId("notes").append(
    ...texts.map((text) =>
      html("p", { class: `note ${tone}` }, html("b", {}, `${title}: `), withCode(text)),
    ),
  );
}
