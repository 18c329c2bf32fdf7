# yaml-language-server: $schema=../holmgang.schema.json
description: With `close_ranks` off, the fallen leave gaps, and a fighter may have two targets to choose from.
tags: [rules]

# A top-level key that starts with `x-` is ignored, which makes it a place for anchors.
x-jarls: &three-jarls {vikings: JJJ, close_ranks: false}

cases:
  # In each of these the fyrd falls in round 3, and the jarl opposite must choose.
  - name: the weaker diagonal enemy is struck
    wall: {<<: *three-jarls, saxons: EFK}
    expect: {winner: vikings, rounds: 7, health: [8, 12, 7]}

  - name: on equal health, the one nearer an end
    wall: {<<: *three-jarls, vikings: JJJJ, saxons: KKFK}
    expect: {winner: vikings, rounds: 5, health: [5, 5, 12, 7]}

  - name: still equal, the left one
    tags: [ruling]
    wall: {<<: *three-jarls, saxons: KFK}
    expect: {winner: vikings, rounds: 5, health: [7, 12, 5]}

  # In closed ranks the warrior would come to stand by the knight, and hit harder.
  - name: a gap parts neighbours
    wall: {<<: *three-jarls, saxons: WFK}
    expect: {winner: vikings, rounds: 5, health: [7, 12, 5]}

  - name: nobody steps across a gap
    wall: {vikings: JSSSS, saxons: K, close_ranks: false}
    expect: {winner: stalemate, rounds: 12}
