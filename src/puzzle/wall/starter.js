// A program for the shield wall. Fill in `solve`; the rest reads and prints.

const readline = require("node:readline");

/**
 * Who wins: "vikings" or "saxons". You may return more, and all of it is checked. For "J" against "F":
 *
 *     { winner: "vikings", rounds: 3, survivors: "J", health: [12], log }
 *
 * With a log, a failure names the first round and fighter that go wrong. Keep it short, as some
 * battles have thousands of rounds. After each round, with the health in each wall:
 *
 *     if (log.length < 30) log.push({ vikings: [...vikingHealth], saxons: [...saxonHealth] });
 *
 * @param {string} vikings one letter for each fighter, from left to right, such as "MMJ"
 * @param {string} saxons such as "FEF"
 * @returns {string | object}
 */
function solve(vikings, saxons) {
  // YOUR CODE HERE, or a call to a golf answer that you paste above.
  throw new Error(`fill in solve(${JSON.stringify([vikings, saxons])})`);
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const { vikings, saxons } = JSON.parse(line);
  console.log(JSON.stringify(solve(vikings, saxons)));
});
