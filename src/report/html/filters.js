// A page's filters. They live in the address after the #, so a reload, Back and a copied
// address all keep them, and the controls only ever show what the address says.

const currentAddress = () => new URLSearchParams(location.hash.slice(1));

/**
 * @typedef {object} Filters
 * @property {{key: string, value: string, label: Child}[]} chips
 * @property {string[]} chipKeys the keys whose chosen values always have a chip
 * @property {{key: string, values: string[], isLowerCase?: boolean}[]} menus each key is also an element's id
 * @property {string[]} linkKeys the keys that any choice drops
 */

/**
 * @param {URLSearchParams} address
 * @param {string} key
 * @param {unknown} value
 */
function allows(address, key, value) {
  return !address.has(key) || address.getAll(key).some((wanted) => wanted === value);
}

/**
 * Makes the controls, and returns a function that sets them to an address.
 * @param {Filters} filters
 * @param {(address: URLSearchParams, isNewStep: boolean) => void} go
 */
function makeFilters(filters, go) {
  /** @type {(key: string, values: string[], isNewStep?: boolean) => void} */
  const choose = (key, values, isNewStep = true) => {
    const address = currentAddress();
    [key, ...filters.linkKeys].forEach((old) => address.delete(old));
    values.filter(Boolean).forEach((value) => address.append(key, value));
    go(address, isNewStep);
  };
  /** @type {(key: string, value: string, label: Child) => HTMLElement} */
  const chip = (key, value, label) => {
    const button = html("button", { type: "button", "data-key": key, value }, label);
    button.onclick = () => {
      const chosen = currentAddress().getAll(key);
      choose(
        key,
        chosen.includes(value) ? chosen.filter((it) => it !== value) : [...chosen, value],
      );
    };
    return button;
  };

  const chips = filters.chips.map(({ key, value, label }) => chip(key, value, label));
  byId("chips").append(...chips);

  filters.menus.forEach(({ key }) =>
    byId(key).addEventListener("change", () => choose(key, [byId(key).value])),
  );
  // One search is one step for Back, however many keys it took.
  byId("search").addEventListener("input", () =>
    choose("search", [byId("search").value], !currentAddress().has("search")),
  );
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
    for (const { key, values, isLowerCase } of filters.menus) {
      // An address from another run may ask for a value that no row here has.
      const chosen = (isLowerCase ? address.get(key)?.toLowerCase() : address.get(key)) ?? "";
      const options = [...new Set([...values, chosen])]
        .filter(Boolean)
        .sort()
        .map((value) => new Option(withHardSpaces(value), value));
      byId(key).replaceChildren(new Option(`All ${key}s`, ""), ...options);
      byId(key).value = chosen;
    }
    // So may it for a status. That, like a file, gets a chip for as long as it is chosen.
    byId("chips")
      .querySelectorAll(".extra")
      .forEach((extra) => extra.remove());
    for (const [key, value] of address) {
      const hasChip = chips.some(
        (it) => it.dataset.key === key && it.getAttribute("value") === value,
      );
      if (hasChip || !filters.chipKeys.includes(key)) continue;
      byId("chips").append(
        fill(
          chip(key, value, `${key}: ${value} ×`),
          { class: "extra", title: "Remove this filter" },
          [],
        ),
      );
    }
    for (const button of byId("chips").querySelectorAll("button")) {
      button.setAttribute(
        "aria-pressed",
        String(address.getAll(button.dataset.key ?? "").includes(button.value)),
      );
    }
  };
}
