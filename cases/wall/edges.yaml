# yaml-language-server: $schema=../holmgang.schema.json
description: The shortest walls, and the longest battles, where a hidden limit on the rounds shows.
tags: [edge]
cases:
  - name: a jarl wears down 300 priests
    description: Each takes 15 rounds, but the last has no neighbour and takes 8.
    wall: {vikings: J, saxons: PPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPP}
    expect: {winner: vikings, rounds: 4493}

  - name: an earl waits at the end of 300 priests
    wall: {vikings: J, saxons: PPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPE}
    expect: saxons

  - name: an earl wears down 300 skalds
    description: Each takes 8 rounds.
    wall: {vikings: SSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSS, saxons: E}
    expect: {winner: saxons, rounds: 2400}

  # One man has no neighbour, so an index that wraps round makes him his own.
  - name: a lone skald can't strike
    wall: {vikings: S, saxons: K}
    expect: {winner: saxons, rounds: 4, survivors: K, health: [10]}

  - name: a lone priest has no protection
    wall: {vikings: C, saxons: P}
    expect: {winner: vikings, rounds: 8, survivors: C, health: [10]}

  - name: one Viking against three
    wall: {vikings: J, saxons: FFF}
    expect: {winner: saxons, rounds: 6, survivors: F, health: [5]}

  - name: one Saxon against three
    wall: {vikings: MMM, saxons: E}
    expect: {winner: vikings, rounds: 7, survivors: MMM, health: [8, 1, 8]}
