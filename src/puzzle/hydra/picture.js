// A hydra: heads over moves, with each sword marked and the place where a wrong plan breaks.
pictures.hydra = (data, labels) => {
  const [LEFT, RIGHT, TOP, BOTTOM, HEIGHT] = [48, 30, 46, 40, 260];
  /** @typedef {{points: string[][], flaw: string | null}} Plan each point is moves, heads and a sword */
  const plans = ["wrong", "right"].filter((tone) => data[tone]).map((tone) => {
    const { points, flaw } = /** @type {Plan} */ (data[tone]);
    return { tone, flaw, points: [["0", data.heads, "start"], ...points] };
  });

  function chart() {
    const all = plans.flatMap((plan) => plan.points);
    const [moves, heads] = [0, 1].map((axis) => Math.max(1, ...all.map((point) => Number(point[axis]))));
    const steps = Math.max(...plans.map((plan) => plan.points.length)) - 1;
    const width = LEFT + RIGHT + Math.max(Math.min(680, window.innerWidth - 170), Math.min(steps, 400) * 26);
    // On even scales, halving a huge hydra would be a cliff and then a flat line.
    const isLogarithmic = heads > 10000;
    const isByRun = moves > 40;
    const scale = (/** @type {number} */ value) => (isLogarithmic ? Math.log10(1 + value) : value);
    const y = (/** @type {number} */ value) => HEIGHT - BOTTOM - (scale(value) / scale(heads)) * (HEIGHT - TOP - BOTTOM);
    const x = (/** @type {number} */ step) => LEFT + (step / Math.max(1, steps)) * (width - LEFT - RIGHT);
    const text = (/** @type {string} */ style, /** @type {number} */ x, /** @type {number} */ y, /** @type {string} */ words) =>
      svg("text", { class: `label ${style}`, x, y }, words);

    const rough = scale(heads) / 4;
    const gap = [1, 2, 5, 10].map((digit) => digit * 10 ** Math.floor(Math.log10(rough))).find((size) => size >= Math.max(1, rough)) ?? 1;
    const levels = Array.from({ length: Math.floor(scale(heads) / gap) + 1 }, (_, index) => index * gap).map((level) => {
      const [value, name] = isLogarithmic && level > 0 ? [10 ** level, level > 4 ? `1e${level}` : grouped(10 ** level)] : [level, grouped(level)];
      return svg("g", {}, svg("line", { class: "rule", x1: LEFT, x2: width - RIGHT, y1: y(value), y2: y(value) }), text("end", LEFT - 8, y(value) + 4, name));
    });
    const every = Math.ceil(steps / 400) * (steps > 40 ? 5 : 1) || 1;
    const ticks = Array.from({ length: Math.floor(steps / every) + 1 }, (_, index) => text("", x(index * every), HEIGHT - BOTTOM + 20, `${index * every}`));

    const lines = plans.map(({ tone, flaw, points }, order) => {
      const places = points.map((point, step) => [x(step), y(Number(point[1]))]);
      const [lastX, lastY] = places[places.length - 1];
      const other = plans[1 - order]?.points ?? [];
      const marks = points.map(([move, left, sword], step) => {
        const [cx, cy] = places[step];
        // Where two plans run together, the lower point is labelled from below.
        const rise = Number(other[step]?.[1]) - Number(left);
        const isBelow = left !== "0" && (rise > 0 || (rise === 0 && order === 0));
        // Long labels take turns at two heights, so that neighbours don't collide.
        const lift = 10 + (steps > 12 && sword.length > 3 && step % 2 ? 12 : 0);
        return svg(
          "g",
          {},
          svg("title", {}, `${step ? `move ${grouped(move)}, ${sword}` : sword}: ${grouped(left)} heads`),
          svg("circle", { class: sword.startsWith("/") ? "hollow" : "solid", cx, cy, r: 4 }),
          step > 0 && steps <= 400 && text(`strong halo ${step === steps && sword.length > 8 ? "end" : ""}`, cx, isBelow ? cy + lift + 8 : cy - lift, sword),
        );
      });
      return svg(
        "g",
        { class: tone },
        svg("polyline", { class: `trace ${tone === "wrong" ? "dashed" : ""}`, points: places.join(" ") }),
        marks,
        flaw && svg("circle", { class: "trace", cx: lastX, cy: lastY, r: 9 }),
        flaw && text(`strong halo ${lastX > width - 130 ? "end" : "start"}`, lastX + (lastX > width - 130 ? -14 : 14), lastY - 6, "✗ breaks here"),
      );
    });
    const axes = [
      text("start", 0, 12, isLogarithmic ? "heads (logarithmic)" : "heads"),
      text("start", LEFT, HEIGHT - 2, isByRun ? "runs of one sword" : "moves"),
    ];
    const legend = plans.map(({ tone }) =>
      html("span", { class: tone }, tone === "wrong" ? `dashed: ${labels.wrong.toLowerCase()}` : "solid: a shortest plan"),
    );
    return html(
      "div",
      { class: "stage" },
      drawing(width, HEIGHT, `Heads after each move. ${data.wrong?.flaw ?? ""} ${data.verdict ?? ""}`, levels, ticks, axes, lines),
      html("p", { class: "legend" }, legend, html("span", {}, "hollow point: a bisection")),
    );
  }

  return html(
    "div",
    { class: "picture" },
    html("p", { class: "message quiet" }, data.setup),
    data.summaries && comparison(labels, [["answer", ...data.summaries]]),
    plans.length > 0 && chart(),
    !data.summaries && html("p", { class: "message" }, data.verdict),
  );
};
