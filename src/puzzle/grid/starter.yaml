# `@` is the player, `#` a wall and `.` floor. Directions are keys of the number pad: 8 is north.
# Keep maps under `|` or in quotes, or YAML takes `#` for a comment.
cases:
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

  # `outcomes` lists exactly the right answers.
  - name: two ways round
    grid: {direction: 7, map: "##./#@#/..#"}
    expect:
      outcomes: ["##@/#.#/..#", "##./#.#/@.#"]
