# One of each way to go wrong, so that the frozen reports have every field.
- {name: wrong wall, wall: {vikings: J, saxons: E}, expect: {winner: vikings, rounds: 9}}
- {name: wrong grid, grid: {direction: 8, map: "###/#@#/#.."}, expect: "###/#.#/#@."}
- {name: wrong hydra, hydra: {heads: 8, regrow: 2, swords: [-9, -1]}, expect: [-9]}
- {name: no expect, wall: {vikings: J, saxons: E}}
- {name: malformed, hydra: {heads: 8, regorw: 2}}
