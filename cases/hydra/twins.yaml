# yaml-language-server: $schema=../holmgang.schema.json
description: Runs of hydras that differ in one field, for a program that keeps state. Keep their order.
tags: [twins]
cases:
  - name: a regrowth of 0
    hydra: {heads: 101, regrow: 0, swords: [-4, -6]}
    expect: impossible

  - name: a regrowth of 1
    hydra: {heads: 101, regrow: 1, swords: [-4, -6]}
    expect: {moves: 20}

  - name: a regrowth of 2
    hydra: {heads: 101, regrow: 2, swords: [-4, -6]}
    expect: impossible

  - name: a regrowth of 3
    hydra: {heads: 101, regrow: 3, swords: [-4, -6]}
    expect: {moves: 34}

  - name: a second sword of 8
    hydra: {heads: 103, regrow: 2, swords: [-4, -8]}
    expect: impossible

  - name: a second sword of 9
    hydra: {heads: 103, regrow: 2, swords: [-4, -9]}
    expect: {moves: 18}

  - name: a second sword of 10
    hydra: {heads: 103, regrow: 2, swords: [-4, -10]}
    expect: impossible

  - name: a second sword of 11
    hydra: {heads: 103, regrow: 2, swords: [-4, -11]}
    expect: {moves: 12}

  - name: 102 heads without the bisector
    hydra: {heads: 102, regrow: 1, swords: [-9]}
    expect: impossible

  - name: 102 heads with the bisector
    hydra: {heads: 102, regrow: 1, swords: [/2, -9]}
    expect: {moves: 6}

  - name: 150 heads without the bisector
    hydra: {heads: 150, regrow: 1, swords: [-9]}
    expect: impossible

  - name: 150 heads with the bisector
    hydra: {heads: 150, regrow: 1, swords: [/2, -9]}
    expect: {moves: 8}

  - name: 61 heads
    hydra: {heads: 61, regrow: 2, swords: [-6, -8]}
    expect: impossible

  - name: 62 heads
    hydra: {heads: 62, regrow: 2, swords: [-6, -8]}
    expect: {moves: 10}

  - name: 63 heads
    hydra: {heads: 63, regrow: 2, swords: [-6, -8]}
    expect: impossible

  - name: 64 heads
    hydra: {heads: 64, regrow: 2, swords: [-6, -8]}
    expect: {moves: 11}
