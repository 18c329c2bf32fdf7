# yaml-language-server: $schema=../holmgang.schema.json
cases:
  - description: "It was added to catch `wall-max-length-128`, a program that reads only the first 128 fighters of a wall."
    tags: [audit]
    wall:
      vikings: SSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSMSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSM
      saxons: E
    expect:
      winner: vikings
      rounds: 10
      survivors: SSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSMSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSM
      health: [8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 6, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8]
  - description: "It was added to catch `wall-max-length-255`, a program that reads only the first 255 fighters of a wall."
    tags: [audit]
    wall:
      vikings: SSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSJ
      saxons: F
    expect: {winner: vikings, rounds: 2026, survivors: SSJ, health: [8, 6, 15]}
  - description: "It was added to catch `wall-noble-wraps`, a program that lets the noble's bonus wrap from the right end to the left end."
    tags: [audit]
    wall: {vikings: MJJ, saxons: WPE}
    expect: {winner: vikings, rounds: 15, survivors: J, health: [1]}
  - description: "It was added to catch `wall-noble-never-cleared`, a program that lets a man keep the noble's bonus after the noble has fallen."
    tags: [audit]
    wall: {vikings: SSSC, saxons: WE}
    expect: {winner: vikings, rounds: 11, survivors: C, health: [1]}
  - description: "It was added to catch `wall-skald-fallen-gives`, a program that lets a fallen skald keep giving his gift in open ranks. It also catches one that lets the fallen keep giving their bonuses in open ranks."
    tags: [audit]
    wall: {vikings: SJ, saxons: EE, close_ranks: false}
    expect: {winner: saxons, rounds: 16, survivors: E, health: [1]}
  - description: "It was added to catch `wall-noble-fallen-gives`, a program that lets a fallen noble keep giving his gift in open ranks."
    tags: [audit]
    wall: {vikings: JSB, saxons: PWK, close_ranks: false}
    expect: {winner: vikings, rounds: 10, survivors: J, health: [1]}
  - description: "It was added to catch `wall-strikes-stronger`, a program that strikes the stronger of two diagonal enemies."
    tags: [audit]
    wall: {vikings: J, saxons: FFP, close_ranks: false}
    expect: {winner: vikings, rounds: 16, survivors: J, health: [2]}
  - description: "It was added to catch `wall-ignores-health`, a program that ignores health when it chooses between two diagonal enemies."
    tags: [audit]
    wall: {vikings: CMS, saxons: PK, close_ranks: false}
    expect: {winner: vikings, rounds: 11, survivors: C, health: [4]}
  - description: "It was added to catch `wall-ignores-ends`, a program that doesn't prefer the enemy nearer an end when their health is equal."
    tags: [audit]
    wall: {vikings: JMMJM, saxons: FPKFP, close_ranks: false}
    expect: {winner: stalemate, rounds: 13}
  - description: "It was added to catch `wall-prefers-middle`, a program that prefers the enemy nearer the middle when their health is equal."
    tags: [audit]
    wall: {vikings: JMJM, saxons: EKFP, close_ranks: false}
    expect: {winner: stalemate, rounds: 11}
  - description: "It was added to catch `wall-prefers-right`, a program that takes the right one of two equal diagonal enemies."
    tags: [audit]
    wall: {vikings: MMSBSJM, saxons: FFKFKWE, close_ranks: false}
    expect: {winner: stalemate, rounds: 8}
