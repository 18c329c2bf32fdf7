# yaml-language-server: $schema=../holmgang.schema.json
description: Hydras far too large to search head by head.
tags: [huge]
cases:
  # popcount(n) + bit_length(n) - 1, which is OEIS A056792.
  - name: halve or cut one
    hydra: {heads: 1000000000000000000, regrow: 0, swords: [/2, -1]}
    expect: {moves: 83}

  - name: halving against regrowth
    hydra: {heads: 1000000000000000000, regrow: 1, swords: [/2, -4, -2]}
    expect: {moves: 82}

  - name: no bisector
    hydra: {heads: 1000000000000000000, regrow: 2, swords: [-9, -1]}
    expect: {moves: 142857142857142858}

  - name: all even
    hydra: {heads: 1000000000000000000, regrow: 2, swords: [/2, -4, -6]}
    expect: {moves: 96}

  - name: all even but the heads
    hydra: {heads: 999999999999999999, regrow: 2, swords: [/2, -4, -6]}
    expect: impossible

  - name: great swords
    hydra: {heads: 1000000000000000000, regrow: 500, swords: [/2, -1000, -999, -3]}
    expect: {moves: 66}

  # 997,001 is the largest number that is no sum of 1000s and 999s.
  - name: the last that change can't be made for
    hydra: {heads: 997001, regrow: 0, swords: [-1000, -999]}
    expect: impossible

  - name: one head more
    hydra: {heads: 997002, regrow: 0, swords: [-1000, -999]}
    expect: {moves: 998}
