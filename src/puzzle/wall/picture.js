// A battle: two lines of shields, stepped round by round.
pictures.wall = (data, labels) => {
  const HEIGHT = 232;
  // A blow at a place that is not shown has its arrow beyond the last shield.
  const MARGIN = 12;
  const GIFTS =
    "A boosted neighbour deals 1 more, unless his damage is 0. A protected neighbour loses 1 less in a round. " +
    "Two boosts, or two protections, count as one.";
  const SIDES = [
    { name: "vikings", y: 56, toward: 1, outline: "M-19 0a19 19 0 1 0 38 0a19 19 0 1 0-38 0" },
    { name: "saxons", y: 176, toward: -1, outline: "M-17-18H17V2Q17 14 0 21Q-17 14-17 2Z" },
  ];
  /** @typedef {{letter: string, health: number, after: number, right: number, damage: number}} Shield */
  /** @type {[string, string, number, string][]} a letter, a name, full health, and other traits */
  const fighters = data.fighters;
  /** @type {{title: string, walls: (Shield | null)[][]}[]} */
  const frames = data.frames.map((/** @type {string[]} */ [title, ...walls]) => ({
    title,
    walls: walls.map((wall) =>
      [...wall.matchAll(/\.|([A-Z])(\d+)(?:-(\d+))?(?:([lar])(\d+))?/g)].map(readShield),
    ),
  }));
  /** @type {{frame: number, marked: number[] | null} | null} where a log first goes wrong */
  const focus = data.focus;
  const widest = Math.max(...frames.map(({ walls }) => walls[0].length));
  const everyone = frames.flatMap(({ walls }) => walls.flat());
  const digits = String(Math.max(...everyone.map((shield) => shield?.health ?? 0))).length;
  // Larger numbers need more room between shields.
  const pitch = Math.max(50, 16 * digits + 18);

  /** @param {string[]} parts of a shield such as `J15-2r3`, which picture.rs explains */
  function readShield([, letter, health, loss = "0", way = "a", damage = "0"]) {
    if (!letter) return null;
    return {
      letter,
      health: Number(health),
      after: Number(health) - Number(loss),
      right: "lar".indexOf(way) - 1,
      damage: Number(damage),
    };
  }

  /** The x of a place, in a frame that has `count` of them. */
  const across = (/** @type {number} */ place, /** @type {number} */ count) =>
    MARGIN + ((widest - count + 1) / 2 + place) * pitch;

  /**
   * @param {typeof SIDES[0]} side
   * @param {Shield} fighter
   * @param {number} x
   */
  function shield({ name, y, toward, outline }, { letter, health, after, right, damage }, x) {
    const [, sort, full = health] = fighters.find(([it]) => it === letter) ?? [];
    const gauge = (/** @type {number} */ value, /** @type {string} */ style, opacity = 1) =>
      svg("rect", {
        class: style,
        x: x - 18,
        y: y - toward * 28 - 2,
        width: (36 * value) / full,
        height: 4,
        rx: 2,
        opacity,
      });
    // Each side keeps to its own lane, so that blows traded face to face don't overlap.
    const lane = x - 7 * toward;
    const tip = right === 0 ? lane : x + right * (pitch - 20);
    return svg(
      "g",
      { class: name },
      svg("title", {}, `${sort}: ${health} health, ${after} after this round`),
      svg("path", {
        class: after ? "solid" : "hollow dashed",
        d: outline,
        transform: `translate(${x} ${y})`,
      }),
      svg("text", { class: after ? "knockout" : "label strong", x, y: y + 5 }, letter),
      [gauge(full, "faint"), gauge(health, "solid", 0.35), gauge(after, "solid")],
      svg(
        "text",
        { x, y: y - toward * 42 + 4 },
        health === after ? `${health}` : `${health}→${after}`,
      ),
      // Each side's numbers have a row that no arrow enters.
      damage > 0 &&
        svg("text", { class: "label strong", x: lane, y: y + toward * 30 + 4 }, `${damage}`),
      damage > 0 && arrow([lane, y + toward * 40], [tip, y + toward * 78], name),
    );
  }

  /**
   * The middle of the fighter on whom a log first goes wrong, if that is in this frame.
   * @param {typeof frames[0]} frame
   */
  function markedSpot(frame) {
    if (!focus?.marked || frame !== frames[focus.frame]) return null;
    const [side, place] = focus.marked;
    const { y, toward } = SIDES[side];
    return { x: across(place, frame.walls[side].length), y: y - toward * 15 };
  }

  /** @param {typeof frames[0]} frame */
  function field(frame) {
    const { title, walls } = frame;
    const spot = markedSpot(frame);
    const mark =
      spot &&
      svg("rect", {
        class: "marked",
        x: spot.x - pitch / 2 - 1,
        y: spot.y - 39,
        width: pitch + 2,
        height: 78,
        rx: 8,
      });
    const shields = SIDES.flatMap((side, index) =>
      walls[index].map((it, place, all) => it && shield(side, it, across(place, all.length))),
    );
    const [vikings, saxons] = walls.map(
      (wall) =>
        wall.flatMap((it) => (it ? `${it.letter} on ${it.health}` : [])).join(", ") || "nobody",
    );
    return drawing(
      widest * pitch + 2 * MARGIN,
      HEIGHT,
      `${title}. Vikings: ${vikings}. Saxons: ${saxons}.`,
      mark,
      shields,
    );
  }

  /**
   * Scrolls to the marked fighter, the fighting or the survivors, unless some are in view already.
   * @param {HTMLElement} box
   * @param {typeof frames[0]} frame
   */
  function follow(box, frame) {
    const { walls } = frame;
    const where = (/** @type {(shield: Shield) => boolean} */ test) =>
      walls
        .flatMap((wall) =>
          wall.flatMap((it, place) => (it && test(it) ? across(place, wall.length) : [])),
        )
        .sort((a, b) => a - b);
    const hurt = where((it) => it.after < it.health);
    const spot = markedSpot(frame);
    let places = hurt.length > 0 ? hurt : where(() => true);
    if (spot) places = [spot.x];
    const isInView = (/** @type {number} */ x) =>
      Math.abs(x - box.scrollLeft - box.clientWidth / 2) <= (box.clientWidth - pitch) / 2;
    if (places.length === 0 || (box.scrollLeft > 0 && places.some(isInView))) return;
    box.scrollLeft = places[places.length >> 1] - box.clientWidth / 2;
  }

  /** Hides the numbers that the edge of `box` would cut, since half of one reads as another. */
  function hideCutNumbers(/** @type {HTMLElement} */ box) {
    const edges = box.getBoundingClientRect();
    const numbers = [...box.querySelectorAll("text")].map((text) => ({
      text,
      own: text.getBoundingClientRect(),
    }));
    for (const { text, own } of numbers)
      text.classList.toggle("cut", own.left < edges.left || own.right > edges.right);
  }

  function stage() {
    const back = html("button", { type: "button", "aria-label": "Previous round" }, "‹");
    const next = html("button", { type: "button", "aria-label": "Next round" }, "›");
    const slider = html("input", {
      type: "range",
      min: 0,
      max: frames.length - 1,
      value: focus?.frame ?? 0,
      "aria-label": "Round",
    });
    // A title that names the places gets a line of its own, so that the slider keeps its length.
    const title = html("output", {
      class: frames.some((frame) => frame.title.includes("(")) && "long",
    });
    const view = html("div", { class: "field" });
    const aim = (/** @type {HTMLElement} */ box) => {
      follow(box, frames[slider.valueAsNumber]);
      hideCutNumbers(box);
    };
    const step = (/** @type {number} */ by) => {
      slider.stepUp(by);
      const frame = frames[slider.valueAsNumber];
      title.textContent = frame.title;
      slider.setAttribute("aria-valuetext", frame.title);
      view.replaceChildren(field(frame));
      if (view.parentElement) aim(view.parentElement);
      back.setAttribute("aria-disabled", String(slider.value === slider.min));
      next.setAttribute("aria-disabled", String(slider.value === slider.max));
    };
    [back.onclick, next.onclick, slider.oninput] = [() => step(-1), () => step(1), () => step(0)];
    step(0);

    const [above, below] = SIDES.map(({ name }) => html("p", { class: `side ${name}` }, name));
    const lines = scroller(view, aim);
    const box = /** @type {HTMLElement} */ (view.parentElement);
    box.after(below);
    box.addEventListener("scroll", () => hideCutNumbers(box));
    const hasGifts = fighters.some(([, , , traits]) => /boosts|protects/.test(traits));
    const signs = [
      "arrows: who strikes whom, and how hard",
      "8→6: health before and after",
      "hollow: falls",
      ...(focus?.marked ? ["framed: the first fighter that the log gets wrong"] : []),
    ];
    const sorts = fighters.map(([letter, name, health, traits]) =>
      html("span", {}, html("b", {}, letter), unbroken(` ${name}: health ${health}, ${traits}`)),
    );
    return html(
      "div",
      { class: "stage" },
      html("div", { class: "stepper" }, back, next, slider, title),
      [above, lines],
      html("p", { class: "legend fighters" }, sorts),
      hasGifts && html("p", { class: "legend ruling" }, GIFTS),
      html(
        "p",
        { class: "legend" },
        signs.map((text) => html("span", {}, text)),
      ),
    );
  }

  /** @param {{rounds: number[][], command: string | null}} gaps each is a first and a last round */
  function leftOut({ rounds, command }) {
    const ranges = rounds.map(([first, last]) =>
      first === last ? grouped(first) : `${grouped(first)} to ${grouped(last)}`,
    );
    const isOneRound = rounds.length === 1 && rounds[0][0] === rounds[0][1];
    const which = isOneRound ? `Round ${ranges[0]} is` : `Rounds ${ranges.join(" and ")} are`;
    const way = command
      ? "This command prints every round:"
      : "The battle is also too large for `holmgang solve wall --all-rounds`.";
    return [
      html("p", { class: "message" }, withCode(`${which} not drawn. ${way}`)),
      command && html("code", { class: "command" }, command),
    ];
  }

  return html(
    "div",
    { class: "picture" },
    data.comparison && comparison(labels, data.comparison),
    !data.closeRanks &&
      html("p", { class: "message" }, withCode("`close_ranks: false`, so the fallen leave gaps.")),
    stage(),
    data.leftOut && leftOut(data.leftOut),
    // The battle is always the engine's, even where a program's answer was right.
    conclusion(ENGINE, data.verdict),
  );
};
