# yaml-language-server: $schema=../holmgang.schema.json
description: The edges of the published range, where a hidden size limit shows.
tags: [edge]
cases:
  - name: a thousand moves
    hydra: {heads: 1000, regrow: 0, swords: [-1]}
    expect: {moves: 1000, plan: [-1 x1000]}

  - name: a small gain on the most regrowth
    hydra: {heads: 1000, regrow: 998, swords: [-1, -999]}
    expect: {moves: 2, plan: [-999 x2]}

  - name: it must grow past a thousand heads
    hydra: {heads: 3, regrow: 200, swords: [-1, -990]}
    expect: {moves: 329, plan: [-1 x263, -990 x66]}

  - name: the most regrowth, and a gain of one
    hydra: {heads: 2, regrow: 999, swords: [-1, -1000]}
    expect: {moves: 2, plan: [-1, -1000]}

  - name: a slow climb to the largest sword
    hydra: {heads: 2, regrow: 2, swords: [-1, -1000]}
    expect: {moves: 999, plan: [-1 x998, -1000]}

  - name: the most regrowth, with the bisector
    hydra: {heads: 3, regrow: 999, swords: [/2, -1, -1000]}
    expect: {moves: 3, plan: [-1, -1000 x2]}

  - name: the last of 32 swords
    hydra: {heads: 32, regrow: 0, swords: [-1, -2, -3, -4, -5, -6, -7, -8, -9, -10, -11, -12, -13, -14, -15, -16, -17, -18, -19, -20, -21, -22, -23, -24, -25, -26, -27, -28, -29, -30, -31, -32]}
    expect: {moves: 1, plan: [-32]}

  - name: the first of 32 swords
    hydra: {heads: 32, regrow: 0, swords: [-32, -31, -30, -29, -28, -27, -26, -25, -24, -23, -22, -21, -20, -19, -18, -17, -16, -15, -14, -13, -12, -11, -10, -9, -8, -7, -6, -5, -4, -3, -2, -1]}
    expect: {moves: 1, plan: [-32]}

  - name: a sword that cuts just the regrowth can kill
    hydra: {heads: 1000, regrow: 1000, swords: [-1000]}
    expect: {moves: 1, plan: [-1000]}

  - name: one head, and every other number at its largest
    hydra: {heads: 1, regrow: 1000, swords: [/2, -1000]}
    expect: impossible

  - name: the bisector is the only sword
    description: There are no cuts at all, and halving never kills.
    hydra: {heads: 4, regrow: 1, swords: [/2]}
    expect: impossible

  - name: only the bisector, and no regrowth
    hydra: {heads: 8, regrow: 0, swords: [/2]}
    expect: impossible

  - name: only the bisector, and one head
    hydra: {heads: 1, regrow: 0, swords: [/2]}
    expect: impossible

  - name: one head, one cut of one, and no regrowth
    hydra: {heads: 1, regrow: 0, swords: [-1]}
    expect: {moves: 1, plan: [-1]}

  - name: one head, and one sword that is too large
    hydra: {heads: 1, regrow: 1, swords: [-2]}
    expect: impossible

  - name: nothing to fight with
    hydra: {heads: 1, regrow: 0, swords: []}
    expect: impossible

  - name: nothing to do but wait
    hydra: {heads: 1, regrow: 1, swords: [wait]}
    expect: impossible
