x-fighters: &fighters
  A: {name: archer, side: vikings, health: 4, damage: 3}
  D: {side: both, health: 1000, damage: 0, boosts: all, protects: [A, W]}
  K: {health: 12, boosts: []}
cases:
  - wall: {vikings: [archer, D], saxons: KWD, fighters: *fighters}
    expect: stalemate
  - {name: duel, wall: {vikings: J, saxons: E}, expect: vikings}
  - {name: rout, wall: {vikings: M, saxons: K}, expect: saxons}
  - hydra: {heads: 15, swords: [-2+4, -3+1, -1+0, /2+0], goal: wounds}
    expect: {wounds: 16, moves: 5, plan: [-1, /2, -1+0, /2+0, -3]}
  - hydra: {heads: 12, regrow: 5, swords: [/3+0, /1000, wait+2, -4], goal: moves}
    expect: [/3, -4]
  - {name: known to fail, hydra: {heads: 9, swords: [-5+2, -7+10]}, expect: {moves: 4}}
  - {name: put off, wall: {vikings: B, saxons: F}, skip: later}
  - {name: left out, wall: {vikings: C, saxons: F}, expect: vikings, tags: slow}
