# yaml-language-server: $schema=../holmgang.schema.json
cases:
  - name: catches wall-noble-wraps
    description: Fails a program that lets the noble's bonus wrap from the right end to the left end.
    tags: [audit]
    wall: {vikings: SBB, saxons: WFK}
    expect: {winner: vikings, rounds: 5, survivors: B, health: [2]}
  - name: catches wall-max-length-128
    description: Fails a program that reads only the first 128 fighters of a wall.
    tags: [audit]
    wall:
      vikings: SSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSMSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSM
      saxons: E
    expect:
      winner: vikings
      rounds: 10
      survivors: SSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSMSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSM
      health: [8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 6, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8]
  - name: catches wall-max-length-255
    description: Fails a program that reads only the first 255 fighters of a wall.
    tags: [audit]
    wall:
      vikings: SSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSJ
      saxons: F
    expect: {winner: vikings, rounds: 2026, survivors: SSJ, health: [8, 6, 15]}
  - name: catches wall-skald-fallen-gives
    description: Fails a program that lets a fallen skald keep giving his gift in open ranks.
    tags: [audit]
    wall: {vikings: BS, saxons: PK, close_ranks: false}
    expect: {winner: saxons, rounds: 7, survivors: K, health: [1]}
  - name: catches wall-noble-fallen-gives
    description: Fails a program that lets a fallen noble keep giving his gift in open ranks.
    tags: [audit]
    wall: {vikings: CBCMS, saxons: EWP, close_ranks: false}
    expect: {winner: vikings, rounds: 9, survivors: CS, health: [10, 8]}
  - name: catches wall-ignores-ends
    description: Fails a program that doesn't prefer the enemy nearer an end when their health is equal.
    tags: [audit]
    wall: {vikings: BSBB, saxons: EFFEPF, close_ranks: false}
    expect: {winner: saxons, rounds: 10, survivors: EEF, health: [20, 1, 2]}
  - name: catches wall-prefers-right
    description: Fails a program that takes the right one of two equal diagonal enemies.
    tags: [audit]
    wall: {vikings: JBJ, saxons: WKWP, close_ranks: false}
    expect: {winner: saxons, rounds: 5, survivors: WP, health: [3, 15]}
  - name: catches wall-noble-never-cleared
    description: Fails a program that lets a man keep the noble's bonus after the noble has fallen.
    tags: [audit]
    wall: {vikings: JJ, saxons: KFW}
    expect: {winner: vikings, rounds: 7, survivors: J, health: [1]}
