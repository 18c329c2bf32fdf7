// What the grades page and a feedback page both show of a submission.

/**
 * @typedef {{name: string, reason: string, message: string, neverVaries: boolean, picture: any,
 *   input: string | null, stdout: string | null, stderr: string | null,
 *   replay: string | null}} Example
 * @typedef {{part: "tag" | "cases" | "fuzzing", title: string, weight: number}} WeightedPart
 * @typedef {WeightedPart & {passed: number, total: number, points: number}} Score
 * @typedef {{name: string, language: string, bytes: number, uncountedBytes: number, verdict: string,
 *   passed: number, failed: number, total: number, points: number, scores: Score[],
 *   cpuSeconds: number | null, peakMib: number | null, examples: Example[],
 *   hints: string[], diagnosis: string[], faults: string[], note: string | null,
 *   buildLog: string | null}} Submission
 */

/**
 * @param {string} title
 * @param {Child | Child[]} content
 */
function remark(title, content) {
  return html("p", { class: "message" }, html("b", {}, `${title}: `), content);
}

/** @param {Submission} submission */
function remarks({ verdict, total, note, hints, diagnosis, faults }) {
  const success = `It passed ${counted(total, "case")}${run.fuzz > 0 ? ", and fuzzing found no fault" : ""}.`;
  const ids = html("span", { class: "place" }, faults.join(" "));
  return [
    verdict === "accepted" && html("p", { class: "message" }, success),
    note && remark("Note", withCode(note)),
    ...hints.map((hint) => remark("Hint", withCode(hint))),
    diagnosis.length > 0 &&
      remark(faults.length > 0 ? "Likely fault" : "Pattern", [
        ...withCode(`${diagnosis.join("; ")}. `),
        ids,
      ]),
  ];
}

/** @param {Example} example */
function exampleParts(example) {
  const { name, reason, message, neverVaries, picture: data, input, stdout, stderr } = example;
  return [
    remark("Counterexample", [...unbroken(name), " ", badge("fail", reason)]),
    html("p", { class: "message" }, withCode(message)),
    picture(run.kind, data, {
      wrong: neverVaries ? `${PROGRAM}, every time` : PROGRAM,
      right: ENGINE,
      neverVaries,
    }),
    input && printed(input, "The program's input"),
    stdout && printed(stdout, "Its standard output"),
    stderr && printedWrapping(stderr, "Its standard error"),
    example.replay && printedWrapping(example.replay, "To see it again"),
  ];
}

/**
 * @param {string} log
 * @param {string} [caption]
 */
function buildLogPart(log, caption) {
  return printedWrapping(log || "The build printed nothing.", caption);
}

/** @param {WeightedPart} weighted */
function partTitle({ part, title }) {
  return part === "tag" ? html("span", { class: "tag" }, unbroken(title)) : title;
}

/** @param {WeightedPart[]} parts */
function pointsRule(parts) {
  if (run.isAllOrNothing) {
    const fuzzing =
      run.fuzz > 0 ? " Fuzzing tries more setups, and runs only once every case is passed." : "";
    return `A tag's points need all of its cases.${fuzzing}`;
  }
  if (parts.some(({ part, weight }) => part === "tag" && weight > 0))
    return "A tag earns its weight by the share of its cases that are passed.";
  return "All cases count alike.";
}

/**
 * @param {Score} score
 * @param {Submission} submission
 */
function scoreResult({ part, passed, total }, submission) {
  if (part !== "fuzzing")
    return badge(passed === total ? "pass" : "fail", `${grouped(passed)}/${grouped(total)}`);
  if (passed === total) return badge("pass", "passed");
  return submission.passed === submission.total
    ? badge("fail", "failed")
    : badge("skip", "not run");
}

/** @param {Submission} submission */
function scoreParts(submission) {
  const { scores } = submission;
  const line = (/** @type {Score} */ score) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, partTitle(score)),
      html("td", {}, scoreResult(score, submission)),
      [score.weight, score.points].map((value) =>
        html("td", {}, score.weight > 0 ? String(value) : "–"),
      ),
    );
  const head = ["Tag", "Passed", "Weight", "Points"].map((title) =>
    html("th", { scope: "col" }, title),
  );
  const unlisted = run.partCount - scores.length;
  return [
    html("table", { class: "scores" }, html("tr", {}, head), scores.map(line)),
    html(
      "p",
      { class: "quiet" },
      pointsRule(scores),
      unlisted > 0 && ` The table leaves out ${counted(unlisted, "row")}.`,
    ),
  ];
}

/** How the submissions were judged. */
function conditions() {
  const {
    protocol,
    keep_alive: keepsAlive,
    extended,
    variants,
    timeout,
    cpu_limit: cpu,
    memory_limit: memory,
    sandbox,
  } = run.options;
  const limits = [
    `${timeout} s by the clock`,
    cpu && `${cpu} s of CPU`,
    memory && `${grouped(memory)} MiB`,
  ];
  return [
    `seed ${run.seed}`,
    `limits: ${limits.filter(Boolean).join(", ")}`,
    sandbox ? "in the sandbox" : "no sandbox",
    `--fuzz ${run.fuzz}`,
    `--protocol ${protocol}`,
    keepsAlive && "--keep-alive",
    extended && "--extended",
    variants && "--variants",
    run.isAllOrNothing && "--all-or-nothing",
  ];
}
