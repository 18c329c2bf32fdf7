// A hydra: a chart of heads over moves, and each plan in full with a table of its moves.
pictures.hydra = (data, labels) => {
  /**
   * @typedef {object} Plan
   * @property {string} tone "wrong" or "right"
   * @property {string} label whose it is
   * @property {string} plan its repeats, separated by commas
   * @property {string[][]} points moves so far, heads, a repeat such as "-1 x8", and perhaps wounds
   * @property {string[] | null} illegal the move, its sword, and why
   */
  const countsWounds = data.goal === "wound";
  const start = ["0", data.heads, "start", "0"];
  /** @type {Plan[]} */
  const plans = /** @type {const} */ (["wrong", "right"])
    .filter((tone) => data[tone])
    .map((tone) => ({ ...data[tone], tone, label: labels[tone], points: [start, ...data[tone].points] }));

  /**
   * Round numbers from 0 to `most`: at most `count` after the 0.
   * @param {number} most
   * @param {number} count
   */
  function ticks(most, count) {
    const rough = Math.max(1, most / count);
    const gap = [1, 2, 5, 10].map((digit) => digit * 10 ** Math.floor(Math.log10(rough))).find((size) => size >= rough) ?? rough;
    return Array.from({ length: Math.floor(most / gap) + 1 }, (_, index) => index * gap);
  }

  /** @type {(value: number, isLarge: boolean) => string} */
  const short = (value, isLarge) => (isLarge && value > 0 ? value.toExponential(2).replace(/\.?0*e\+/, "e") : grouped(Math.round(value)));

  /** Returns a function that writes a label in the first free place it is offered, or not at all. */
  function labeller(/** @type {number} */ width) {
    /** @type {number[][]} the left, right and baseline of each label so far */
    const taken = [];
    return (/** @type {string} */ text, /** @type {string} */ style, /** @type {number[][]} */ places) => {
      const half = text.length * 3.7 + 3;
      for (const [wanted, y] of places) {
        const x = Math.max(half, Math.min(width - half, wanted));
        if (taken.some(([left, right, line]) => x + half > left && x - half < right && Math.abs(y - line) < 16)) continue;
        taken.push([x - half, x + half, y]);
        return svg("text", { class: `label ${style}`, x, y }, text);
      }
      return null;
    };
  }

  /** @param {number} width */
  function chart(width) {
    const [LEFT, RIGHT, TOP, BOTTOM, HEIGHT] = [54, 16, 46, 42, 250];
    const all = plans.flatMap((plan) => plan.points);
    const [moves, heads] = [0, 1].map((axis) => Math.max(1, ...all.map((point) => Number(point[axis]))));
    // On an even scale, halving a huge hydra would be a cliff and then a flat line.
    const isLogarithmic = heads > 10000;
    const scale = (/** @type {number} */ value) => (isLogarithmic ? Math.log10(1 + value) : value);
    const y = (/** @type {number} */ value) => HEIGHT - BOTTOM - (scale(value) / scale(heads)) * (HEIGHT - TOP - BOTTOM);
    const x = (/** @type {number} */ move) => LEFT + (move / moves) * (width - LEFT - RIGHT);
    const label = labeller(width);

    const titles = [label(isLogarithmic ? "heads (logarithmic)" : "heads", "", [[0, 12]]), label("moves", "", [[x(moves / 2), HEIGHT - 5]])];
    const levels = ticks(scale(heads), 5).flatMap((level) => {
      const value = isLogarithmic && level > 0 ? 10 ** level : level;
      const name = short(value, value >= 1e5);
      const rule = svg("line", { class: "rule", x1: LEFT, x2: width - RIGHT, y1: y(value), y2: y(value) });
      return [rule, label(name, "", [[LEFT - 8 - name.length * 3.7, y(value) + 4]])];
    });
    const marks = ticks(moves, width / 75).map((move) => label(short(move, moves >= 1e6), "", [[x(move), HEIGHT - BOTTOM + 20]]));

    /** The way from one point to the next. Inside a repeat, cuts fall evenly and divisions by a ratio. */
    const way = (/** @type {string[]} */ from, /** @type {string[]} */ to) => {
      const [m0, h0, m1, h1] = [from[0], from[1], to[0], to[1]].map(Number);
      const count = Math.max(1, Math.min(m1 - m0, Math.ceil((x(m1) - x(m0)) / 4)));
      return Array.from({ length: count }, (_, index) => {
        const part = (index + 1) / count;
        return [x(m0 + (m1 - m0) * part), y(to[2].startsWith("/") ? h0 * (h1 / h0) ** part : Math.max(0, h0 + (h1 - h0) * part))];
      });
    };
    const place = (/** @type {string[]} */ [move, left]) => [x(Number(move)), y(Number(left))];
    // Where a plan breaks matters most, so its label is the first to get room.
    const breaks = plans.flatMap(({ points, illegal }) => {
      const [cx, cy] = place(points[points.length - 1]);
      const near = [[cx + 30, cy - 16], [cx + 30, cy + 24], [cx + 76, cy + 4]];
      return illegal && svg("g", { class: "wrong" }, svg("circle", { class: "trace", cx, cy, r: 9 }), label("✗ breaks here", "strong halo", near));
    });
    // Crowded points say nothing, and the table has every sword.
    const room = (/** @type {string[][]} */ points) => (place(points[points.length - 1])[0] - LEFT) / Math.max(1, points.length - 1);
    const lines = plans.map(({ tone, points }) => {
      const line = [place(start), ...points.slice(1).flatMap((point, step) => way(points[step], point))];
      const dots = (room(points) > 7 ? points : []).map((point) => {
        const [cx, cy] = place(point);
        return svg("circle", { class: point[2].startsWith("/") ? "hollow" : "solid", cx, cy, r: 3.5 });
      });
      return svg("g", { class: tone }, svg("polyline", { class: `trace ${tone === "wrong" ? "dashed" : ""}`, points: line.join(" ") }), dots);
    });
    const swords = plans.flatMap(({ tone, points }) =>
      (room(points) > 26 ? points.slice(1) : []).map((point) => {
        const [cx, cy] = place(point);
        const heights = (tone === "wrong" ? [cy + 19, cy - 10] : [cy - 10, cy + 19]).filter((at) => at < HEIGHT - BOTTOM + 5);
        return label(point[2], `strong halo ${tone}`, heights.map((at) => [cx, at]));
      }),
    );
    return drawing(width, HEIGHT, "Heads after each move. The tables below have the numbers.", levels, titles, marks, lines, swords, breaks);
  }

  function stage() {
    const box = html("div", { class: "chart" }, chart(300));
    onResize([box], () => box.clientWidth > 0 && box.replaceChildren(chart(box.clientWidth)));
    const legend = plans.map(({ tone, label }) => html("span", { class: tone }, `${tone === "wrong" ? "dashed" : "solid"}: ${label.toLowerCase()}`));
    const divides = plans.some(({ plan }) => plan.includes("/"));
    return html("div", { class: "stage" }, box, html("p", { class: "legend" }, legend, divides && html("span", {}, "hollow point: a division")));
  }

  /** @param {Plan} plan */
  function table({ points, illegal }) {
    const titles = ["move", "sword", "heads", ...(countsWounds ? ["wounds"] : [])];
    const row = (/** @type {string[]} */ cells, style = "") => html("tr", { class: style }, titles.map((_, at) => html("td", {}, cells[at])));
    const remark = (/** @type {string} */ text, /** @type {string} */ style) =>
      html("tr", { class: style }, html("td", { colspan: titles.length }, unbroken(text)));
    const rows = points.flatMap(([move, heads, repeat, wounds = "0"], step) => {
      const skipped = step > 0 ? BigInt(move) - BigInt(points[step - 1][0]) - BigInt(repeat.split(" x")[1] ?? 1) : 0;
      return [skipped > 0 && remark(`… ${counted(skipped, "move")} not listed`, "quiet"), row([step > 0 ? grouped(move) : "", repeat, grouped(heads), grouped(wounds)])];
    });
    const left = points[points.length - 1][1];
    if (illegal) rows.push(row([`✗ ${grouped(illegal[0])}`, illegal[1]], "faulty"), remark(`illegal: ${illegal[2]}`, "faulty"));
    else if (left !== "0") rows.push(remark(`✗ the plan ends with ${counted(left, "head")} left`, "faulty"));
    const head = html("thead", {}, html("tr", {}, titles.map((title) => html("th", { scope: "col" }, title))));
    // A fault is always in the last rows, so that is where the table opens.
    const aim = (/** @type {HTMLElement} */ box) => (box.scrollTop = illegal || left !== "0" ? box.scrollHeight : box.scrollTop);
    return scroller(html("table", { class: "moves" }, head, html("tbody", {}, rows)), aim);
  }

  /** @param {Plan} plan */
  function inFull(plan) {
    const repeats = plan.plan.split(",").flatMap((repeat) => [html("span", { class: "whole" }, repeat), " "]);
    const caption = html("figcaption", {}, `${plan.tone === "wrong" ? "✗" : "✓"} ${plan.label}`);
    return html("figure", { class: plan.tone }, caption, scroller(html("p", { class: "plan" }, repeats)), table(plan));
  }

  const swords = data.swords.map((/** @type {string[]} */ [sword, effect]) => html("span", {}, html("b", {}, sword), unbroken(` ${effect}`)));
  return html(
    "div",
    { class: "picture" },
    data.summaries && comparison(labels, [["result", ...data.summaries]]),
    html(
      "div",
      {},
      html("p", { class: "message" }, unbroken(`The hydra has ${counted(data.heads, "head")}, and the goal is the fewest ${data.goal}s.`)),
      html("p", { class: "legend swords" }, swords.length > 0 ? swords : "There are no swords."),
    ),
    plans.length > 0 && [stage(), html("div", { class: "panels plans" }, plans.map(inFull))],
    data.verdict && conclusion(labels.right, data.verdict),
  );
};
