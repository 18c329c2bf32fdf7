// A battle: two lines of shields, stepped round by round.
pictures.wall = (data, labels) => {
  const [PITCH, MARGIN, HEIGHT] = [50, 58, 214];
  /** @type {Record<string, [string, number]>} */
  const FIGHTERS = {
    J: ["jarl", 15], B: ["berserker", 6], C: ["chieftain", 10], M: ["freeman", 8], S: ["skald", 8],
    E: ["earl", 20], K: ["knight", 10], W: ["warrior", 8], F: ["fyrd", 5], P: ["priest", 15],
  };
  const SIDES = [
    { name: "vikings", y: 56, toward: 1, outline: "M-19 0a19 19 0 1 0 38 0a19 19 0 1 0-38 0" },
    { name: "saxons", y: 158, toward: -1, outline: "M-17-18H17V2Q17 14 0 21Q-17 14-17 2Z" },
  ];
  /** @type {string[][]} a title, then each wall as shields parted by commas */
  const frames = data.frames;
  const widest = Math.max(...frames.map((frame) => frame[1].split(",").length));

  /**
   * @param {typeof SIDES[0]} side
   * @param {string} text "LETTER HEALTH AFTER", then "RIGHT DAMAGE" if he strikes
   * @param {number} x
   */
  function shield({ name, y, toward, outline }, text, x) {
    const [letter, ...numbers] = text.split(" ");
    const [health, after, right, damage] = numbers.map(Number);
    const [fighter, full] = FIGHTERS[letter];
    const gauge = (/** @type {number} */ value, /** @type {string} */ style, opacity = 1) =>
      svg("rect", { class: style, x: x - 18, y: y - toward * 28 - 2, width: (36 * value) / full, height: 4, rx: 2, opacity });
    // Each side keeps to its own lane, so that blows traded face to face don't overlap.
    const lane = x - 7 * toward;
    return svg(
      "g",
      { class: name },
      svg("title", {}, `${fighter}: ${health} health, ${after} after this round`),
      svg("path", { class: after ? "solid" : "hollow dashed", d: outline, transform: `translate(${x} ${y})` }),
      svg("text", { class: after ? "knockout" : "label strong", x, y: y + 5 }, letter),
      [gauge(full, "faint"), gauge(health, "solid", 0.35), gauge(after, "solid")],
      svg("text", { x, y: y - toward * 42 + 4 }, health === after ? `${health}` : `${health}→${after}`),
      damage > 0 && arrow([lane, y + toward * 24], [lane + right * (PITCH - 12), y + toward * 76], name),
      damage > 0 && svg("text", { class: "label strong halo", x: lane - 8 * toward + right * 10, y: y + toward * 38 + 4 }, `${damage}`),
    );
  }

  /** @param {string[]} frame */
  function field([title, ...walls]) {
    const lines = SIDES.map((side, index) => {
      const shields = walls[index].split(",");
      const left = MARGIN + ((widest - shields.length + 1) * PITCH) / 2;
      return svg(
        "g",
        {},
        svg("text", { class: `label strong start ${side.name}`, x: 0, y: side.y + 4 }, side.name),
        shields.map((text, place) => text && shield(side, text, left + place * PITCH)),
      );
    });
    const standing = (/** @type {string} */ wall) => wall.replace(/(\w) (\d+)[^,]*/g, " $1 on $2") || " nobody";
    return drawing(MARGIN + widest * PITCH, HEIGHT, `${title}. Vikings:${standing(walls[0])}. Saxons:${standing(walls[1])}.`, lines);
  }

  const back = html("button", { type: "button", "aria-label": "Previous round" }, "‹");
  const next = html("button", { type: "button", "aria-label": "Next round" }, "›");
  const slider = html("input", { type: "range", min: 0, max: frames.length - 1, value: 0, "aria-label": "Round" });
  const [title, view] = [html("output", {}), html("div", {})];
  const step = (/** @type {number} */ by) => {
    slider.stepUp(by);
    const frame = frames[slider.valueAsNumber];
    const scrolled = view.firstElementChild?.scrollLeft ?? 0;
    title.textContent = frame[0];
    slider.setAttribute("aria-valuetext", frame[0]);
    view.replaceChildren(field(frame));
    view.children[0].scrollLeft = scrolled;
    back.setAttribute("aria-disabled", String(slider.value === slider.min));
    next.setAttribute("aria-disabled", String(slider.value === slider.max));
  };
  [back.onclick, next.onclick, slider.oninput] = [() => step(-1), () => step(1), () => step(0)];
  step(0);

  const spell = (/** @type {any} */ value) => [value ?? ""].flat().join(" ") || "none";
  const fields = Object.keys(data.wrong ?? {}).map((key) => [key, spell(data.wrong[key]), spell(data.right[key])]);
  const legend = ["arrows: who strikes whom, and how hard", "8→6: health before and after", "hollow: falls", data.note];
  return html(
    "div",
    { class: "picture" },
    data.wrong && comparison(labels, fields),
    html(
      "div",
      { class: "stage" },
      html("div", { class: "stepper" }, back, next, slider, title),
      view,
      html("p", { class: "legend" }, legend.map((text) => text && html("span", {}, text))),
    ),
    html("p", { class: "message" }, data.verdict),
  );
};
