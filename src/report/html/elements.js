"use strict";
// What the page and the puzzles' pictures share. Text only ever enters the page as text nodes.

/**
 * Each puzzle's script adds a function that draws its picture. `labels` names the claim that was
 * wrong, and the right answer.
 * @type {Record<string, (data: any, labels: {wrong: string, right: string}) => Element>}
 */
const pictures = {};

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | null | undefined | false>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value || value === 0) element.setAttribute(name, String(value));
  }
  for (const child of children.flat()) {
    if (child) element.append(child);
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} name
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 */
function html(name, attributes, ...children) {
  return fill(document.createElement(name), attributes, children);
}

/**
 * @param {string} name
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 */
function svg(name, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);
}

/**
 * A drawing that shrinks while it stays legible, and then scrolls.
 * @param {number} width
 * @param {number} height
 * @param {string} label what it shows, for those who can't see it
 * @param {...(Child | Child[])} children
 */
function drawing(width, height, label, ...children) {
  const style = `min-width:${Math.round(width * 0.6)}px`;
  const attributes = { width, height, style, viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label };
  return html("div", { class: "scroll" }, svg("svg", attributes, ...children));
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
 * The wrong claim beside the right answer.
 * @param {{wrong: string, right: string}} labels
 * @param {string[][]} rows each a name, what was claimed, and what is right
 */
function comparison(labels, rows) {
  const line = (/** @type {string[]} */ [name, wrong, right]) =>
    html(
      "tr",
      { class: wrong !== right && "differs" },
      html("th", { scope: "row" }, name),
      html("td", {}, wrong, wrong !== right && html("b", { "aria-label": "wrong" }, " ✗")),
      html("td", {}, right),
    );
  const head = ["", labels.wrong, labels.right].map((label) => html("th", { scope: "col" }, label));
  return html("table", { class: "comparison" }, html("tr", {}, head), rows.map(line));
}

/** @param {number | string} number */
function grouped(number) {
  return BigInt(number).toLocaleString("en");
}
