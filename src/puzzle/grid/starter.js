// A program for the step on a grid. Fill in `solve`; the rest reads and prints.

const readline = require("node:readline");

/**
 * @param {number} direction a key of the number pad: 8 is north, and 5 stays
 * @param {string} cells the three rows joined: `#` is a wall, `.` is floor and `@` is the player
 * @returns {string} the nine cells after the step, such as "##@#.#..#"
 */
function solve(direction, cells) {
  // YOUR CODE HERE, or a call to a golf answer that you paste above.
  throw new Error(`fill in solve(${JSON.stringify([direction, cells])})`);
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const { directions, map } = JSON.parse(line);
  console.log(JSON.stringify(solve(directions[0], map.join(""))));
});
