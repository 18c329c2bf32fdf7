# yaml-language-server: $schema=../holmgang.schema.json
description: One small hydra for each rule and ruling.
tags: [rules]
cases:
  - name: a dead hydra grows nothing
    hydra: {heads: 4, regrow: 100, swords: [-4]}
    expect: [-4]

  - name: a sword needs at least as many heads as it cuts
    hydra: {heads: 3, regrow: 0, swords: [-4]}
    expect: impossible

  # Halving 7 to 3 would kill it in two.
  - name: the bisector needs an even number
    hydra: {heads: 7, regrow: 0, swords: [/2, -3]}
    expect: impossible

  - name: waiting is a move
    tags: [ruling]
    hydra: {heads: 2, regrow: 3, swords: [wait, -5]}
    expect: [wait, -5]

  # The next two give different plans for one hydra, and both pass under every seed.
  - name: any shortest plan is right
    hydra: &seven {heads: 7, regrow: 0, swords: [-2, -3]}
    expect: [-3, -2 x2]

  - name: and so is another
    hydra: *seven
    expect: [-2, -3, -2]

  - name: the count alone
    hydra: *seven
    expect: {moves: 3}

  # The plan climbs to 62 heads. A search capped near "heads + largest sword" finds 10 moves.
  - name: the shortest way is up
    hydra: {heads: 3, regrow: 23, swords: [/2, -1, -8, -32]}
    expect: {moves: 8, plan: [-1 x2, -8, /2 x2, -32 x3]}
