# yaml-language-server: $schema=../holmgang.schema.json
description: One small walk for each rule, and for each way to write one.
tags: [rules]
cases:
  # South is the nearer cell across the grid, but south-east is the nearer along the ring.
  - name: distance is along the ring
    grid: {direction: 8, map: ["###", "#@#", "#.."]}
    expect: ["###", "#.#", "#.@"]

  - name: the last resort is straight back
    grid: {direction: north, map: "###/#@#/#.#"}
    expect: "###/#.#/#@#"

  - name: a diagonal step between two walls
    grid: {direction: NE, map: ".#./.@#/..."}
    expect: ".#@/..#/..."

  # A single map passes if it is any one of the right answers, whatever the seed.
  - name: either side of a tie is right
    grid: {direction: 8, map: ".#./.@./..."}
    expect: "@#./.../..."

  - name: on a phone, 3 is north-east
    grid: {direction: 3, keypad: phone, map: ".../.@./..."}
    expect: "..@/.../..."

  - name: other symbols
    grid:
      direction: 3
      symbols: {wall: X, floor: o, player: P}
      map: [Xoo, oPX, XoX]
    expect: [Xoo, ooX, XPX]

  - name: off the map is wall
    grid: {direction: 7, map: "@../.../..."}
    expect:
      outcomes: [".@./.../...", ".../@../..."]

  # The second step meets the pillar, and may pass it on either side.
  - name: several steps on a larger map
    grid:
      direction: [6, 6, 6]
      map: |
        .....
        @.#..
        .....
    expect:
      outcomes:
        - |
          ...@.
          ..#..
          .....
        - |
          .....
          ..#..
          ...@.
