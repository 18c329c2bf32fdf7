// A walk: the map before and after, with the direction asked for and the way taken.
pictures.grid = (data, labels) => {
  /** @type {number[][]} the start, then the row and column after each step */
  const route = data.route;
  const [start, end] = [route[0], route[route.length - 1]];

  /**
   * @param {string} caption
   * @param {string} tone a class
   * @param {string[]} rows
   * @param {number[]} player row and column
   * @param {(centre: (cell: number[]) => number[], size: number) => Child[]} [marks]
   */
  function panel(caption, tone, rows, player, marks = () => []) {
    const longest = Math.max(rows.length, rows[0].length);
    const size = Math.max(3, Math.min(40, Math.floor(240 / longest)));
    // The margin leaves room for an arrow that points off the map.
    const margin = longest > 3 || String(start) !== "1,1" ? Math.ceil(size / 2) : 1;
    const centre = (/** @type {number[]} */ [row, column]) => [margin + (column + 0.5) * size, margin + (row + 0.5) * size];
    const squares = (/** @type {RegExp} */ cells) =>
      rows.flatMap((text, row) =>
        [...text.matchAll(cells)].map(({ index }) => `M${margin + index * size} ${margin + row * size}h${size}v${size}h-${size}z`),
      ).join("");
    const [x, y] = centre(player);
    const picture = drawing(
      rows[0].length * size + 2 * margin,
      rows.length * size + 2 * margin,
      `${caption}: the player is at row ${player[0] + 1} column ${player[1] + 1}`,
      svg("path", { class: "floor", d: squares(/./g) }),
      svg("path", { class: "stone", d: squares(/#/g) }),
      marks(centre, size),
      svg("circle", { class: "solid", cx: x, cy: y, r: Math.max(4, size * 0.33) }),
      size >= 30 && svg("text", { class: "knockout", x, y: y + 5 }, "@"),
    );
    return html("figure", { class: tone }, html("figcaption", {}, caption), picture);
  }

  /** @type {(from: number[], to: number[], reach: number, style: string) => Child} */
  const pointer = (from, to, reach, style) =>
    String(from) !== String(to) && arrow(from, from.map((value, axis) => value + (to[axis] - value) * reach), style);

  const before = panel("Before", "before", data.map, start, (centre) => [
    pointer(centre(start), centre(start.map((value, axis) => value + data.asked[axis])), 1.05, "asked"),
  ]);
  const after = panel(data.wrong.length > 0 ? `✓ ${labels.right}` : "After", "right", data.map, end, (centre) =>
    route.slice(1).map((cell, step) => pointer(centre(route[step]), centre(cell), 0.62, "right")),
  );
  const others = data.others.map((/** @type {number[]} */ cell) => panel("✓ Also right", "right", data.map, cell));
  const claimed = data.wrong.map((/** @type {string[]} */ rows) => {
    const row = rows.findIndex((text) => text.includes("@"));
    return panel(labels.wrong, "wrong", rows, [row, rows[row].indexOf("@")]);
  });

  const legend = [html("span", { class: "asked" }, "dashed arrow: asked for"), html("span", { class: "right" }, "solid arrow: taken")];
  const steps = data.steps.map((/** @type {string} */ text) => html("li", {}, text));
  return html(
    "div",
    { class: "picture" },
    html("div", { class: "stage" }, html("div", { class: "panels" }, before, claimed, after, others), html("p", { class: "legend" }, legend)),
    steps.length > 1 && html("ol", { class: "steps" }, steps),
    html("p", { class: "message" }, steps.length === 1 && `${data.steps[0]}; `, data.verdict),
  );
};
