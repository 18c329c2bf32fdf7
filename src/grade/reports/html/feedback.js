// A feedback page: what one submission got, and why.

/**
 * @typedef {{name: string, label: string, message: string}} FailedCase
 * @typedef {{reason: string, count: number, cases: FailedCase[]}} FailedCases
 */

/** @type {Submission & {reasons: FailedCases[]}} */
const own = stored("row-data")[0];

/** A longer list of cases starts folded. */
const MOST_CASES_OPEN = 10;

/** @type {Record<string, string>} */
const MEANINGS = {
  wrong: "the answer is not right",
  timeout: "the program took too long",
  crash: "the program ended with an error",
  unreadable: "what the program printed is no answer",
  output_limit: "the program printed too much",
  memory_limit: "the program held too much memory",
};

/**
 * @param {string} title
 * @param {Child[]} parts
 */
function showSection(title, parts) {
  if (!parts.some(Boolean)) return;
  byId("feedback").append(
    html("section", {}, html("h2", {}, title), html("div", { class: "card" }, parts)),
  );
}

/** @param {FailedCase} failed */
function failedCase({ name, label, message }) {
  return html(
    "li",
    {},
    html("span", { class: "name" }, unbroken(name)),
    !name.startsWith(label) && [" ", html("span", { class: "place" }, unbroken(label))],
    html("p", { class: "message quiet" }, withCode(message)),
  );
}

/** @param {FailedCases} group */
function failedCases({ reason, count, cases: listed }) {
  const more =
    count > listed.length &&
    html("li", { class: "quiet" }, `and ${grouped(count - listed.length)} more`);
  return html(
    "details",
    { class: "named failures", open: listed.length <= MOST_CASES_OPEN && "open" },
    html("summary", {}, badge("fail", reason), ` ${counted(count, "case")}: ${MEANINGS[reason]}`),
    html("ul", {}, listed.map(failedCase), more),
  );
}

function ownSummary() {
  const { passed, failed, total, examples } = own;
  // A failure in fuzzing counts as one, so that the bar is not all green.
  return {
    pass: passed,
    fail: examples.length > 0 ? Math.max(failed, 1) : failed,
    skip: total - passed - failed,
  };
}

function ownFacts() {
  const { language, bytes, uncountedBytes, cpuSeconds, peakMib } = own;
  return [
    run.kind,
    language,
    counted(bytes, "byte"),
    uncountedBytes > 0 && `${counted(uncountedBytes, "byte")} of header, footer or data`,
    cpuSeconds !== null &&
      peakMib !== null &&
      `worst answer: ${cpuSeconds.toFixed(3)} s of CPU, ${peakMib.toFixed(1)} MiB`,
  ];
}

document.title = `${withHardSpaces(own.name)}: ${document.title}`;
byId("bar").before(html("p", { class: "name author" }, unbroken(own.name)));
showHeader(ownSummary(), [...ownFacts(), ...conditions()]);
showSection("Summary", remarks(own));
if (own.buildLog !== null) showSection("Build log", [buildLogPart(own.buildLog)]);
for (const example of own.examples) {
  showSection(`Where it fails: ${example.reason}`, exampleParts(example));
}
showSection("Score", scoreParts(own));
showSection("Failed cases", own.reasons.map(failedCases));
