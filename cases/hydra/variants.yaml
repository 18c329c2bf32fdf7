# yaml-language-server: $schema=../holmgang.schema.json
description: Other divisors, swords with their own regrowth, and wounds.
tags: [variant]
cases:
  # From the store page of the game Hydra Slayer.
  - name: two swords are not enough
    hydra: {heads: 9, swords: [-5+2, -7+10]}
    expect: impossible

  - name: a third sword is
    hydra: {heads: 9, swords: [-5+2, -7+10, -1+5]}
    expect: {moves: 4, plan: [-5+2, -5+2, -1+5, -7+10]}

  # From its tutorial.
  - name: the heads are always odd
    hydra: {heads: 3, swords: [-1+3, -4+2]}
    expect: impossible

  # The setup and its 5 moves are from the tests of HydraCalcRedone.
  - name: fewest moves
    hydra: {heads: 15, swords: [-2+4, -3+1, -1+0, /2+0]}
    expect: {moves: 5}

  # 14, 7, 6 and 3 heads cost 5, 4, 4 and 3 wounds.
  - name: fewest wounds
    hydra: {heads: 15, swords: [-2+4, -3+1, -1+0, /2+0], goal: wounds}
    expect: {wounds: 16, plan: [-1, /2, -1, /2, -3]}

  - name: a kill costs no wounds
    hydra: {heads: 5, regrow: 1, swords: [-5], goal: wounds}
    expect: {wounds: 0}

  - name: a divisor needs a multiple
    hydra: {heads: 10, regrow: 0, swords: [/3, -1]}
    expect: [-1, /3, /3, -1]

  - name: a divisor never kills
    hydra: {heads: 27, regrow: 0, swords: [/3]}
    expect: impossible

  - name: one sword with its own regrowth
    hydra: {heads: 12, regrow: 5, swords: [/3+0, -4]}
    expect: [/3, -4]

  - name: a quintillion heads and two divisors
    tags: [huge]
    hydra: {heads: 1000000000000000000, regrow: 0, swords: [-1, /2, /3]}
    expect: {moves: 59}
