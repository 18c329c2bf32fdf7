// Which cases of the report the filters show.

/** Tags are the same in any letter case, as they are for `--tag`. */
const tagsOf = (/** @type {Case} */ item) => item.tags.map((tag) => tag.toLowerCase());

/** @param {URLSearchParams} address */
function matchingCases(address) {
  const tag = address.get("tag")?.toLowerCase();
  const chosen = cases.filter(
    (item) =>
      allows(address, "status", item.status) &&
      allows(address, "reason", item.reason) &&
      allows(address, "change", item.change) &&
      allows(address, "kind", item.kind) &&
      allows(address, "file", item.file) &&
      (!tag || tagsOf(item).includes(tag)),
  );
  return searched(chosen, address.get("search") ?? "", (item) => ({
    names: item.label ? [item.name, item.label] : [item.name],
    text: [`${item.file}:${item.line}`, item.message, item.description, ...item.tags].join(" "),
  }));
}

/**
 * How many cases that the page doesn't list might match. Of those it knows only counts.
 * @param {URLSearchParams} address
 */
function unlistedCount(address) {
  /** @type {(key: "status" | "change" | "reason", counts: Summary, listed: Case[], all: string[]) => number} */
  const missing = (key, counts, listed, all) =>
    all
      .filter((value) => !address.has(key) || address.getAll(key).includes(value))
      .reduce(
        (sum, value) =>
          sum + (counts[value] ?? 0) - listed.filter((item) => item[key] === value).length,
        0,
      );
  const file = run.files.find(
    (/** @type {{file: string}} */ it) => it.file === address.get("file"),
  );
  return Math.min(
    missing("status", run.summary, cases, STATUSES),
    file
      ? missing(
          "status",
          file.summary,
          cases.filter((item) => item.file === file.file),
          STATUSES,
        )
      : Infinity,
    address.has("change")
      ? missing("change", run.comparison?.counts ?? {}, cases, Object.keys(CHANGES))
      : Infinity,
    address.has("reason")
      ? missing("reason", run.reasons, cases, Object.keys(run.reasons))
      : Infinity,
  );
}

/** @returns {Filters} */
function caseFilters() {
  const changes = Object.entries(CHANGES).filter(([change]) => run.comparison?.counts[change] > 0);
  return {
    chips: [
      ...changes.map(([change, { words, status }]) => ({
        key: "change",
        value: change,
        label: badge(status, `${words} ${grouped(run.comparison.counts[change])}`),
      })),
      ...present(run.summary).map((status) => ({
        key: "status",
        value: status,
        label: badge(status, `${status} ${grouped(run.summary[status])}`),
      })),
      ...Object.entries(run.reasons).map(([reason, count]) => ({
        key: "reason",
        value: reason,
        label: badge("fail", `${reason} ${grouped(count)}`),
      })),
    ],
    chipKeys: ["status", "reason", "change", "file"],
    menus: [
      { key: "kind", values: cases.flatMap((item) => item.kind ?? []) },
      { key: "tag", values: cases.flatMap(tagsOf), isLowerCase: true },
    ],
    linkKeys: ["case", "name", "fingerprint", "repeat"],
  };
}
