// The report's filters. They live in the address after the #, so a reload, Back and a copied
// address all keep them, and the controls only ever show what the address says.

const currentAddress = () => new URLSearchParams(location.hash.slice(1));

/** Tags are the same in any letter case, as they are for `--tag`. */
const tagsOf = (/** @type {Case} */ item) => item.tags.map((tag) => tag.toLowerCase());

/** @param {URLSearchParams} address */
function matchingCases(address) {
  const words = (address.get("search") ?? "").toLowerCase().split(/\s+/).filter(Boolean);
  const allows = (/** @type {string} */ key, /** @type {unknown} */ value) =>
    !address.has(key) || address.getAll(key).some((wanted) => wanted === value);
  const tag = address.get("tag")?.toLowerCase();
  return cases.filter((item) => {
    const text = [item.name, `${item.file}:${item.line}`, item.message, item.description, ...item.tags].join(" ").toLowerCase();
    return (
      allows("status", item.status) &&
      allows("change", item.change) &&
      allows("kind", item.kind) &&
      allows("file", item.file) &&
      (!tag || tagsOf(item).includes(tag)) &&
      words.every((word) => text.includes(word))
    );
  });
}

/**
 * How many cases that the page doesn't list might match. Of those it knows only counts.
 * @param {URLSearchParams} address
 */
function unlistedCount(address) {
  /** @type {(key: "status" | "change", counts: Summary, listed: Case[], all: string[]) => number} */
  const missing = (key, counts, listed, all) =>
    all
      .filter((value) => !address.has(key) || address.getAll(key).includes(value))
      .reduce((sum, value) => sum + (counts[value] ?? 0) - listed.filter((item) => item[key] === value).length, 0);
  const file = run.files.find((/** @type {{file: string}} */ it) => it.file === address.get("file"));
  return Math.min(
    missing("status", run.summary, cases, STATUSES),
    file ? missing("status", file.summary, cases.filter((item) => item.file === file.file), STATUSES) : Infinity,
    address.has("change") ? missing("change", run.comparison?.counts ?? {}, cases, Object.keys(CHANGES)) : Infinity,
  );
}

/**
 * Makes the controls, and returns a function that sets them to an address.
 * @param {(address: URLSearchParams, isNewStep: boolean) => void} go
 */
function makeFilters(go) {
  /** @type {(key: string, values: string[], isNewStep?: boolean) => void} */
  const choose = (key, values, isNewStep = true) => {
    const address = currentAddress();
    [key, "case", "name", "repeat"].forEach((old) => address.delete(old));
    values.filter(Boolean).forEach((value) => address.append(key, value));
    go(address, isNewStep);
  };
  /** @type {(key: string, value: string, label: Child) => HTMLElement} */
  const chip = (key, value, label) => {
    const button = html("button", { type: "button", "data-key": key, value }, label);
    button.onclick = () => {
      const chosen = currentAddress().getAll(key);
      choose(key, chosen.includes(value) ? chosen.filter((it) => it !== value) : [...chosen, value]);
    };
    return button;
  };

  const changes = Object.entries(CHANGES).filter(([change]) => run.comparison?.counts[change] > 0);
  const chips = [
    ...changes.map(([change, { words, status }]) => chip("change", change, badge(status, `${words} ${grouped(run.comparison.counts[change])}`))),
    ...present(run.summary).map((status) => chip("status", status, badge(status, `${status} ${grouped(run.summary[status])}`))),
  ];
  byId("chips").append(...chips);

  const choices = { kind: new Set(cases.flatMap((item) => item.kind ?? [])), tag: new Set(cases.flatMap(tagsOf)) };
  Object.keys(choices).forEach((key) => byId(key).addEventListener("change", () => choose(key, [byId(key).value])));
  // One search is one step for Back, however many keys it took.
  byId("search").addEventListener("input", () => choose("search", [byId("search").value], !currentAddress().has("search")));
  byId("filters").addEventListener("submit", (event) => event.preventDefault());
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && document.activeElement !== byId("search")) {
      event.preventDefault();
      byId("search").focus();
    }
  });

  return (/** @type {URLSearchParams} */ address) => {
    const search = address.get("search") ?? "";
    if (byId("search").value !== search) byId("search").value = search;
    for (const [key, values] of Object.entries(choices)) {
      // An address from another run may ask for a value that no case here has.
      const chosen = (key === "tag" ? address.get(key)?.toLowerCase() : address.get(key)) ?? "";
      const options = [...new Set([...values, chosen])].filter(Boolean).sort().map((value) => new Option(value, value));
      byId(key).replaceChildren(new Option(`All ${key}s`, ""), ...options);
      byId(key).value = chosen;
    }
    // So may it for a status. That, like a file, gets a chip for as long as it is chosen.
    byId("chips").querySelectorAll(".extra").forEach((extra) => extra.remove());
    for (const [key, value] of address) {
      const hasChip = chips.some((it) => it.dataset.key === key && it.getAttribute("value") === value);
      if (hasChip || !["status", "change", "file"].includes(key)) continue;
      byId("chips").append(fill(chip(key, value, `${key}: ${value} ×`), { class: "extra", title: "Remove this filter" }, []));
    }
    for (const button of byId("chips").querySelectorAll("button")) {
      button.setAttribute("aria-pressed", String(address.getAll(button.dataset.key ?? "").includes(button.value)));
    }
  };
}
