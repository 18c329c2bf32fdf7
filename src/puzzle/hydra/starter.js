// A program for the hydra. Fill in `solve`; the rest reads and prints.

const readline = require("node:readline");

/**
 * @param {number} heads
 * @param {number} regrow
 * @param {number[]} cuts the heads that each sword cuts, such as [1, 9]
 * @param {boolean} bisector whether there is the sword `/2`
 * @returns {string[] | null} a shortest plan that kills, such as ["-1", "/2", "-9"], or null
 */
function solve(heads, regrow, cuts, bisector) {
  // YOUR CODE HERE, or a call to a golf answer that you paste above.
  throw new Error(`fill in solve(${JSON.stringify([heads, regrow, cuts, bisector])})`);
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const { heads, regrow, cuts, bisector } = JSON.parse(line);
  console.log(JSON.stringify(solve(heads, regrow, cuts, bisector)));
});
