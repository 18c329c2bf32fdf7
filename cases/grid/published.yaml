# yaml-language-server: $schema=../holmgang.schema.json
description: The examples of "Stop walking into walls!", Code Golf Stack Exchange question 118570.
tags: [published]
cases:
  - name: the way is free
    grid:
      direction: 9
      map: |
        #..
        .@#
        #.#
    expect: |
      #.@
      ..#
      #.#

  - name: slides south
    grid:
      direction: 3
      map: |
        #..
        .@#
        #.#
    expect: |
      #..
      ..#
      #@#

  # `outcomes` lists exactly the right answers. A map on one line needs quotes, for its `#`.
  - name: two ways round
    grid: {direction: 7, map: "##./#@#/..#"}
    expect:
      outcomes: ["##@/#.#/..#", "##./#.#/@.#"]

  - name: five stays put
    grid: {direction: 5, map: ".../.@./..."}
    expect: ".../.@./..."

  - name: boxed in
    grid: {direction: 2, map: "###/#@#/###"}
    expect: "###/#@#/###"
