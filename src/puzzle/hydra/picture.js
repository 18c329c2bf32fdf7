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
  const WOUNDS =
    "Wounds add up, move by move. A move that leaves the hydra alive costs 1 + ⌈log₂ heads⌉, counted after regrowth: " +
    "1 head costs 1, 2 cost 2, up to 4 cost 3, up to 8 cost 4, and so on. The move that kills costs none.";
  const countsWounds = data.goal === "wound";
  const columns = ["move", "sword", "heads", ...(countsWounds ? ["wounds"] : [])];
  const start = ["0", data.heads, "start", "0"];
  /** @type {Plan[]} */
  const plans = /** @type {const} */ (["wrong", "right"])
    .filter((tone) => data[tone])
    .map((tone) => ({
      ...data[tone],
      tone,
      label: data.hasBestPlan ? labels.wrong : labels[tone],
      points: [start, ...data[tone].points],
    }));

  /**
   * Round numbers from 0 to `most`: at most `count` after the 0.
   * @param {number} most
   * @param {number} count
   */
  function ticks(most, count) {
    const rough = Math.max(1, most / count);
    const gap =
      [1, 2, 5, 10]
        .map((digit) => digit * 10 ** Math.floor(Math.log10(rough)))
        .find((size) => size >= rough) ?? rough;
    return Array.from({ length: Math.floor(most / gap) + 1 }, (_, index) => index * gap);
  }

  /** @type {(value: number, isLarge: boolean) => string} */
  const short = (value, isLarge) =>
    isLarge && value > 0
      ? value.toExponential(2).replace(/\.?0*e\+/, "e")
      : grouped(Math.round(value));

  /** Beside a wrong plan the right one is a broad band, so that both show where they run together. */
  const isBand = (/** @type {string} */ tone) => tone === "right" && plans.length > 1;

  /** @type {(tone: string) => string} */
  function lineStyle(tone) {
    if (tone === "wrong") return "trace dashed";
    return isBand(tone) ? "trace band" : "trace";
  }

  /** @param {string[]} point */
  function isInEveryPlan(point) {
    return plans.every(({ points }) => points.some((other) => String(other) === String(point)));
  }

  /** @param {number} width */
  function chart(width) {
    const [LEFT, RIGHT, TOP, BOTTOM, HEIGHT] = [60, 20, 46, 62, 270];
    const all = plans.flatMap((plan) => plan.points);
    const [moves, heads] = [0, 1].map((axis) =>
      Math.max(1, ...all.map((point) => Number(point[axis]))),
    );
    // On an even scale, halving a huge hydra would be a cliff and then a flat line.
    const isLogarithmic = heads > 10000;
    const scale = (/** @type {number} */ value) => (isLogarithmic ? Math.log10(1 + value) : value);
    const y = (/** @type {number} */ value) =>
      HEIGHT - BOTTOM - (scale(value) / scale(heads)) * (HEIGHT - TOP - BOTTOM);
    const x = (/** @type {number} */ move) => LEFT + (move / moves) * (width - LEFT - RIGHT);

    /** The way from one point to the next. Inside a repeat, cuts fall evenly and divisions by a ratio. */
    const way = (/** @type {string[]} */ from, /** @type {string[]} */ to) => {
      const [m0, h0, m1, h1] = [from[0], from[1], to[0], to[1]].map(Number);
      const count = Math.max(1, Math.min(m1 - m0, Math.ceil((x(m1) - x(m0)) / 4)));
      return Array.from({ length: count }, (_, index) => {
        const part = (index + 1) / count;
        return [
          x(m0 + (m1 - m0) * part),
          y(to[2].startsWith("/") ? h0 * (h1 / h0) ** part : Math.max(0, h0 + (h1 - h0) * part)),
        ];
      });
    };
    const place = (/** @type {string[]} */ [move, left]) => [x(Number(move)), y(Number(left))];
    // The wrong plan is drawn last, on top of the band.
    const courses = [...plans].reverse().map(({ tone, points, illegal }) => {
      const end = place(points[points.length - 1]);
      // Crowded points say nothing, and the table has every sword.
      const room = (end[0] - LEFT) / Math.max(1, points.length - 1);
      return {
        tone,
        line: [place(start), ...points.slice(1).flatMap((point, step) => way(points[step], point))],
        dotted: room > 7 || points.length === 1 ? points : [],
        radius: isBand(tone) && room > 14 ? 6.5 : 3.5,
        named: room > 18 ? points.slice(1) : [],
        breakPoint: illegal && end,
      };
    });
    const drawn = courses.flatMap(({ line, dotted, radius, breakPoint }) => [
      ...boxesAlong(line),
      ...dotted.map((point) => boxAround(place(point), radius + 1)),
      ...(breakPoint ? [boxAround(breakPoint, 11)] : []),
    ]);
    const label = labeller(width, drawn);

    const titles = [
      label(isLogarithmic ? "heads (logarithmic)" : "heads", "", [[0, 12]]),
      label("moves", "", [[x(moves / 2), HEIGHT - 5]]),
    ];
    const levels = ticks(scale(heads), 5).flatMap((level) => {
      const value = isLogarithmic && level > 0 ? 10 ** level : level;
      const name = short(value, value >= 1e5);
      const rule = svg("line", {
        class: "rule",
        x1: LEFT,
        x2: width - RIGHT,
        y1: y(value),
        y2: y(value),
      });
      return [rule, label(name, "", [[LEFT - 12 - halfLabelWidth(name), y(value) + 4]])];
    });
    const marks = ticks(moves, width / 75).map((move) =>
      label(short(move, moves >= 1e6), "", [[x(move), HEIGHT - 24]]),
    );

    const lines = courses.map(({ tone, line }) =>
      svg("polyline", { class: `${lineStyle(tone)} ${tone}`, points: line.join(" ") }),
    );
    const dots = courses.flatMap(({ tone, dotted, radius }) =>
      dotted.map((point) => {
        const [cx, cy] = place(point);
        return svg("circle", {
          class: `${point[2].startsWith("/") ? "hollow" : "solid"} ${isBand(tone) ? "pale" : ""} ${tone}`,
          cx,
          cy,
          r: radius,
        });
      }),
    );
    // Where a plan breaks matters most, so its label gets room before the swords do.
    const breaks = courses.flatMap(({ breakPoint }) => {
      if (!breakPoint) return [];
      const [cx, cy] = breakPoint;
      const text = "✗ breaks here";
      return [
        svg("circle", { class: "trace wrong", cx, cy, r: 10 }),
        label(text, "strong halo wrong", placesAround(breakPoint, text, -1, [12, 20, 30])),
      ];
    });
    const swords = courses.flatMap(({ tone, named }) =>
      named.map((point) => ({ tone, point, isShared: isInEveryPlan(point) })),
    );
    // If room runs out, the labels to lose are of moves that both plans make.
    swords.sort((a, b) => Number(a.isShared) - Number(b.isShared));
    const names = swords.map(({ tone, point }) =>
      label(
        point[2],
        `strong halo ${tone}`,
        placesAround(place(point), point[2], tone === "wrong" ? 1 : -1, [8, 13]),
      ),
    );
    return drawing(
      width,
      HEIGHT,
      "Heads after each move. The tables below have the numbers.",
      levels,
      titles,
      marks,
      lines,
      dots,
      names,
      breaks,
    );
  }

  function stage() {
    const box = html("div", { class: "chart" }, chart(300));
    onResize([box], () => box.clientWidth > 0 && box.replaceChildren(chart(box.clientWidth)));
    const legend = plans.map(({ tone, label }) =>
      sign(label.toLowerCase(), tone, svg("path", { class: lineStyle(tone), d: "M4 10H16" })),
    );
    if (plans.some(({ plan }) => plan.includes("/")))
      legend.push(
        sign("a division", "", svg("circle", { class: "hollow", cx: 10, cy: 10, r: 3.5 })),
      );
    if (plans.some(({ illegal }) => illegal))
      legend.push(
        sign(
          "the next move is illegal",
          "wrong",
          svg("circle", { class: "trace", cx: 10, cy: 10, r: 8 }),
        ),
      );
    return html("div", { class: "stage" }, box, html("p", { class: "legend" }, legend));
  }

  /** The cells of a point's row in the table. */
  function cellsOf(/** @type {string[]} */ [move, heads, repeat, wounds = "0"]) {
    return [move === "0" ? "" : grouped(move), repeat, grouped(heads), grouped(wounds)];
  }

  /** How many characters wide a plan's table is. */
  function tableWidth(/** @type {Plan} */ { points }) {
    const rows = points.map(cellsOf);
    const widths = columns.map((title, at) =>
      Math.max(title.length, ...rows.map((cells) => cells[at].length)),
    );
    return widths.reduce((sum, width) => sum + width);
  }

  /** @param {Plan} plan */
  function table({ points, illegal }) {
    const cell = (/** @type {string} */ title, text = "") =>
      html(
        "td",
        { "data-title": text !== "start" && title },
        text && html("span", { class: "whole" }, text),
      );
    const row = (/** @type {string[]} */ cells, style = "") =>
      html(
        "tr",
        { class: style },
        columns.map((title, at) => cell(title, cells[at])),
      );
    const remark = (/** @type {string} */ text, /** @type {string} */ style) =>
      html("tr", { class: style }, html("td", { colspan: columns.length }, unbroken(text)));
    const rows = points.flatMap((point, step) => {
      const [move, , repeat] = point;
      const skipped =
        step > 0
          ? BigInt(move) - BigInt(points[step - 1][0]) - BigInt(repeat.split(" x")[1] ?? 1)
          : 0;
      return [
        skipped > 0 && remark(`… ${counted(skipped, "move")} not listed`, "quiet"),
        row(cellsOf(point)),
      ];
    });
    const left = points[points.length - 1][1];
    if (illegal)
      rows.push(
        row([`✗ ${grouped(illegal[0])}`, illegal[1]], "faulty"),
        remark(`illegal: ${illegal[2]}`, "faulty"),
      );
    else if (left !== "0")
      rows.push(remark(`✗ the plan ends with ${counted(left, "head")} left`, "faulty"));
    const head = html(
      "thead",
      {},
      html(
        "tr",
        {},
        columns.map((title) => html("th", { scope: "col" }, title)),
      ),
    );
    // A fault is always in the last rows, so that is where the table opens.
    const aim = (/** @type {HTMLElement} */ box) =>
      (box.scrollTop = illegal || left !== "0" ? box.scrollHeight : box.scrollTop);
    return fitted(html("table", { class: "moves" }, head, html("tbody", {}, rows)), aim);
  }

  /** @param {Plan} plan */
  function inFull(plan) {
    // A plan that was cut short loses all of its last repeat, whose number may be cut too.
    const repeats = plan.plan
      .replace(/[^,]*…$/, "…")
      .split(",")
      .flatMap((repeat) => [html("span", { class: "whole" }, repeat), " "]);
    const caption = html("figcaption", {}, `${plan.tone === "wrong" ? "✗" : "✓"} ${plan.label}`);
    return html(
      "figure",
      { class: plan.tone, style: `--characters: ${tableWidth(plan)}` },
      caption,
      scroller(html("p", { class: "plan" }, repeats)),
      table(plan),
    );
  }

  const swords = data.swords.map((/** @type {string[]} */ [sword, effect]) =>
    html("span", {}, html("b", {}, sword), unbroken(` ${effect}`)),
  );
  return html(
    "div",
    { class: "picture" },
    data.comparison && comparison(labels, data.comparison),
    html(
      "div",
      {},
      html(
        "p",
        { class: "message" },
        unbroken(
          `The hydra has ${counted(data.heads, "head")}, and the goal is the fewest ${data.goal}s.`,
        ),
      ),
      html("p", { class: "legend swords" }, swords.length > 0 ? swords : "There are no swords."),
      countsWounds && html("p", { class: "legend ruling" }, WOUNDS),
    ),
    plans.length > 0 && [stage(), html("div", { class: "panels plans" }, plans.map(inFull))],
    data.verdict && conclusion(labels.right, data.verdict),
  );
};
