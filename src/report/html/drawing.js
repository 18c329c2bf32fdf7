// What the puzzles' pictures share.

/**
 * Whose each answer is. With `neverVaries`, the first is a failure though it is among the right ones.
 * @typedef {{wrong: string, right: string, neverVaries?: boolean}} Labels
 */

const ENGINE = "The engine's answer";
const PROGRAM = "The program's answer";

/**
 * Each puzzle's script adds a function that draws its picture.
 * @type {Record<string, (data: any, labels: Labels) => Element>}
 */
const pictures = {};

/**
 * @param {string} kind
 * @param {any} data
 * @param {Labels} labels
 */
function picture(kind, data, labels) {
  if (!data.error) return pictures[kind](data, labels);
  return html("p", { class: "note" }, html("b", {}, "It can't be drawn: "), withCode(data.error));
}

/**
 * A box that scrolls if `content` doesn't fit, and then says so. Nothing is ever scaled down.
 * @param {Element} content
 * @param {(box: HTMLElement) => void} [aim] scrolls to what matters, whenever a size changes
 */
function scroller(content, aim) {
  const box = html("div", { class: "scroll" }, content);
  const cue = html("p", { class: "cue", "aria-hidden": "true", hidden: "hidden" });
  const showCue = () => {
    const hidden = {
      "←": box.scrollLeft,
      "↑": box.scrollTop,
      "↓": box.scrollHeight - box.clientHeight - box.scrollTop,
      "→": box.scrollWidth - box.clientWidth - box.scrollLeft,
    };
    const ways = Object.entries(hidden).flatMap(([way, pixels]) => (pixels > 1 ? way : []));
    cue.textContent = `scroll for more ${ways.join(" ")}`;
    cue.hidden = ways.length === 0;
    box.tabIndex = cue.hidden ? -1 : 0;
  };
  box.addEventListener("scroll", showCue);
  onResize([box, content], () => {
    aim?.(box);
    showCue();
  });
  return html("div", { class: "scroller" }, box, cue);
}

/**
 * A table in a box that never scrolls sideways, as that would cut its numbers. Where its columns
 * don't fit, each row wraps, and each cell says what it is by its `data-title`.
 * @param {HTMLElement} table
 * @param {(box: HTMLElement) => void} [aim] as for `scroller`
 */
function fitted(table, aim) {
  let fittedWidth = 0;
  return scroller(table, (box) => {
    if (box.clientWidth !== fittedWidth) {
      fittedWidth = box.clientWidth;
      table.classList.remove("wrapped");
      table.classList.toggle("wrapped", box.scrollWidth > box.clientWidth);
    }
    aim?.(box);
  });
}

/**
 * Calls `react` when the elements first have a size, and whenever one changes.
 * @param {Element[]} elements
 * @param {() => void} react
 */
function onResize(elements, react) {
  // Changing a size from inside the observer's own call would be reported as an error.
  const observer = new ResizeObserver(() => requestAnimationFrame(react));
  elements.forEach((element) => observer.observe(element));
}

/**
 * Lines of text, as they were printed.
 * @param {string} text
 * @param {string} [caption]
 */
function printed(text, caption) {
  return html(
    "figure",
    { class: "printed" },
    caption && html("figcaption", {}, caption),
    scroller(html("pre", {}, text)),
  );
}

/**
 * As `printed`, for messages, whose end must not be off the screen. A drawing would break.
 * @param {string} text
 * @param {string} [caption]
 */
function printedWrapping(text, caption) {
  return fill(printed(text, caption), { class: "printed wraps" }, []);
}

/**
 * @param {number} width
 * @param {number} height
 * @param {string} label what it shows, for those who can't see it
 * @param {...(Child | Child[])} children
 */
function drawing(width, height, label, ...children) {
  return svg("svg", { width, height, role: "img", "aria-label": label }, ...children);
}

/**
 * @param {number[]} from x and y
 * @param {number[]} to
 * @param {string} style a class
 */
function arrow([x1, y1], [x2, y2], style) {
  const degrees = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
  return svg(
    "g",
    { class: `arrow ${style}` },
    svg("line", { x1, y1, x2, y2 }),
    svg("path", { d: "M2 0L-6 4.5V-4.5Z", transform: `translate(${x2} ${y2}) rotate(${degrees})` }),
  );
}

/**
 * An entry of a legend: a small drawing, and what it means.
 * @param {string} meaning
 * @param {string} tone a class
 * @param {...Child} shapes in a square of 20 px
 */
function sign(meaning, tone, ...shapes) {
  return html(
    "span",
    { class: `sign ${tone}` },
    svg("svg", { width: 20, height: 20, "aria-hidden": "true" }, shapes),
    meaning,
  );
}

/**
 * The wrong answer beside the right one.
 * @typedef {[string, boolean][]} Pieces each is some text, and whether it differs
 * @typedef {{name: string, given: Pieces, right: Pieces}} Comparison
 * @param {Labels} labels
 * @param {Comparison[]} rows
 */
function comparison(labels, rows) {
  const marked = (/** @type {Pieces} */ pieces) =>
    pieces.flatMap(([text, differs]) =>
      differs ? html("mark", {}, unbroken(text)) : unbroken(text),
    );
  const line = (/** @type {Comparison} */ { name, given, right }) => {
    const differs = [...given, ...right].some(([, isMarked]) => isMarked);
    return html(
      "tr",
      { class: differs && "differs" },
      html("th", { scope: "row" }, unbroken(name)),
      html(
        "td",
        { class: "wrong", "data-title": labels.wrong },
        marked(given),
        differs && html("b", { "aria-label": "wrong" }, "\u00a0✗"),
      ),
      html("td", { class: "right", "data-title": labels.right }, marked(right)),
    );
  };
  const head = ["", labels.wrong, labels.right].map((label) => html("th", { scope: "col" }, label));
  return fitted(
    html(
      "table",
      { class: "comparison" },
      html("thead", {}, html("tr", {}, head)),
      html("tbody", {}, rows.map(line)),
    ),
  );
}

/**
 * A picture's last line: the right answer, and whose it is.
 * @param {string} label
 * @param {string} text
 */
function conclusion(label, text) {
  return html("p", { class: "message conclusion" }, html("b", {}, `${label}: `), unbroken(text));
}
