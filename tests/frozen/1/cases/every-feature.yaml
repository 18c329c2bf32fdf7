description: Every feature and spelling of the first case format.
tags: [frozen, Mixed-Case]
x-kit: &kit {regrow: 2, swords: [-9, -1]}
x-eight: &eight {<<: *kit, heads: 8}
x-marks: &marks {tags: merged, skip: off}
cases:
  - name: every key of a case
    description: Free text.
    tags: [one, two words]
    skip: no
    xfail: false
    wall: {vikings: MMMBBCJCBBMMM, saxons: FFFWWKEKWWFFF, close_ranks: true}
    expect: {winner: vikings, rounds: 8, survivors: MMJMM, health: [1, 2, 7, 2, 1]}
  - {wall: {vikings: J, saxons: E}, expect: vikings}
  - {wall: {vikings: J, saxons: E}, expect: Viking}
  - {" Wall ": {VIKINGS: m m j, Saxons: "F,E,F"}, EXPECT: Viking victory.}
  - {wall: {vikings: "[S,S]", saxons: [fyrd]}, expect: saxons}
  - {wall: {vikings: [B], saxons: [W], close-ranks: no}, expect: draw}
  - {wall: {vikings: SSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSS, saxons: PPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPP}, expect: stalemate}
  - {name: 1.10, wall: {vikings: J, saxons: E}, skip: a reason}
  - {name: switched off, wall: {vikings: J, saxons: E}, expect: saxons, skip: true}
  - {name: Ragnarök, wall: {vikings: J, saxons: E}, expect: saxons, xfail: a reason}

  - grid:
      direction: 3
      map: |
        # . .
        . @ #
        # . #
    expect: ["#..", "..#", "#@#"]
  - {grid: {direction: "7", map: "##./#@#/..#"}, expect: {outcomes: ["##.#.#@.#", "##@/#.#/..#"]}}
  - {grid: {direction: [NE, south-west, stay], keypad: numpad, map: ..../.@../....}, expect: ..../.@../....}
  - grid: {direction: 3, keypad: phone, map: ["/  ", " P/", "/ /"], symbols: {wall: /, floor: " ", player: P}}
    expect: ["/ P", "  /", "/ /"]

  - {hydra: *eight, expect: [-1, -9]}
  - {<<: [*marks], hydra: {<<: *eight, heads: +9}, expect: -9}
  - {hydra: {heads: "3", regrow: 23.0, swords: "bisector, 1 26 -26"}, expect: -1 x2 -26 x8}
  - {hydra: {heads: 1e3, regrow: 0, swords: [/2, -1]}, expect: {moves: 15}}
  - {hydra: {heads: 0x2, regrow: 3, swords: [wait, -5]}, expect: {plan: ["-0", 5]}}
  - {hydra: {heads: 1_000_000_000_000_000_000, regrow: 2, swords: [-9, -1]}, expect: {moves: 142857142857142858}}
  - {hydra: {heads: 12, regrow: 1, swords: [/2, -1]}, expect: impossible}
  - {hydra: {heads: 13, regrow: 1, swords: [/2, -1]}, expect: no solution}
  - {hydra: {heads: 1, regrow: 0, swords: []}, expect: []}
---
- {name: in a bare list, wall: {vikings: B, saxons: W}, expect: draw}
---
x-note: ignored
name: a bare case
wall: {vikings: B, saxons: W}
expect: draw
---
