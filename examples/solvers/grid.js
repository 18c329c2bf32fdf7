// An example program for the step on a grid.
//
//     holmgang run --kind grid --solver "node examples/solvers/grid.js"

const readline = require("node:readline");

const RING = [8, 9, 6, 3, 2, 1, 4, 7];

/**
 * @param {string[][]} cells the map, without the player
 * @param {number[]} player row and column
 * @param {number} key a key of the number pad
 * @returns {number[]} where the player ends
 */
function step(cells, player, key) {
  if (key === 5) return player;
  for (let distance = 0; distance <= 4; distance++) {
    const free = [8 - distance, distance]
      .map((turn) => RING[(RING.indexOf(key) + turn) % 8] - 1)
      .map((index) => [player[0] + 1 - Math.floor(index / 3), player[1] + (index % 3) - 1])
      .filter(([row, column]) => cells[row]?.[column] === ".");
    if (free.length > 0) return free[Math.floor(Math.random() * free.length)];
  }
  return player;
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  /** @type {{ map: string[], directions: number[] }} */
  const { map, directions } = JSON.parse(line);
  const cells = map.map((row) => [...row.replace("@", ".")]);
  const startRow = map.findIndex((row) => row.includes("@"));
  const start = [startRow, map[startRow].indexOf("@")];
  const [row, column] = directions.reduce((player, key) => step(cells, player, key), start);
  cells[row][column] = "@";
  console.log(JSON.stringify(cells.map((symbols) => symbols.join(""))));
});
