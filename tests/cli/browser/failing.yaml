- {name: "<script>document.title = 'pwned'</script><img src=x onerror=alert(1)>", wall: {vikings: SB, saxons: F}, expect: {winner: vikings, rounds: 3}, tags: Mine}
- {name: crow, grid: {direction: 7, map: "##./#@#/..#"}, expect: "##./#.#/.@#", tags: mine}
- {name: odd, hydra: {heads: 3, regrow: 23, swords: [/2, -1, -26]}, expect: [-1, /2]}
- {name: typo, hydra: {heads: 3, regorw: 23}}
- {name: slow plan, hydra: {heads: 100, regrow: 0, swords: [-1, -10]}, expect: [-1 x100]}
- {name: wounds, hydra: {heads: 15, swords: [-2+4, -3+1, -1+0, /2+0, /3+1], goal: wounds}, expect: [-1 x15]}
- {name: huge and wrong, hydra: {heads: 1000000000000000000, regrow: 500, swords: [/2, -1000, -999, -3]}, expect: [/2 x3, -1000 x100000]}
- {name: eighty rounds, wall: {vikings: SSSSSSSSSS, saxons: F}, expect: saxons}
- {name: wide, wall: {vikings: MMMMMMMMMMMMMMMMMMMMMMMMMMMMMM, saxons: KEK}, expect: {winner: vikings, health: [1, 22, 333]}}
- name: own fighters
  description: An archer joins <b>the wall</b>.
  wall:
    vikings: MAJA
    saxons: KW
    close_ranks: false
    fighters: {A: {name: archer, side: vikings, health: 1000, damage: 3}, K: {health: 999, damage: 1000}}
  expect: draw
- name: endless
  wall: {vikings: "NO", saxons: F, fighters: {"N": {name: ox, side: vikings, health: 400, damage: 0}, O: {name: "o'x", side: both, health: 400, damage: 0}}}
  expect: saxons
- {name: same start, hydra: {heads: 8, regrow: 0, swords: [-1, -2, /2]}, expect: [/2, /2, -1, -1]}
- {name: same until it breaks, hydra: {heads: 3, regrow: 23, swords: [/2, -1, -26]}, expect: [-1 x2, -26 x3, /2, -26, /2, /2, /2]}
- {name: vast, hydra: {heads: 1000000000000000000, regrow: 0, swords: [-1, -3]}, expect: [-1 x999999999999999999]}
- {name: vast and growing, hydra: {heads: 1000000000000000000, regrow: 1000, swords: [-1, -1001]}, expect: [-1 x999999999999999999]}
- {name: diagonal blows, wall: {vikings: AAAAA, saxons: ZZZ, fighters: {A: {side: vikings, health: 1000, damage: 100, boosts: all}, Z: {side: saxons, health: 900, damage: 1000, protects: [Z]}}}, expect: draw}
- {name: crossing blows, wall: {vikings: BMBJ, saxons: FWFE, close_ranks: false}, expect: draw}
- hydra:
    regorw: 1
    heads: 7
- hydra:
    regorw: 1
    heads: 8
- {name: slip in the log, wall: {vikings: MBM, saxons: FFF}, expect: {winner: vikings, log: [{vikings: [7, 5, 7], saxons: [4, 2, 4]}, {vikings: [6, 4, 6], saxons: [3, 2]}]}}
- {name: one wrong health, wall: {vikings: MMMBBCJCBBMMM, saxons: FFFWWKEKWWFFF}, expect: {winner: vikings, health: [1, 2, 9, 2, 1]}}
- {name: wrong count, hydra: {heads: 8, regrow: 2, swords: [-9, -1]}, expect: {moves: 3, plan: [-1, -9]}}
