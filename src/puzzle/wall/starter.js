// A program for the shield wall. Fill in `solve`; the rest reads and prints.

const readline = require("node:readline");

/**
 * @param {string} vikings one letter for each fighter, from left to right, such as "MMJ"
 * @param {string} saxons such as "FEF"
 * @returns {string} who wins: "vikings" or "saxons"
 */
function solve(vikings, saxons) {
  // YOUR CODE HERE, or a call to a golf answer that you paste above.
  throw new Error(`fill in solve(${JSON.stringify([vikings, saxons])})`);
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const { vikings, saxons } = JSON.parse(line);
  console.log(JSON.stringify(solve(vikings, saxons)));
});
