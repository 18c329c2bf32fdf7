# yaml-language-server: $schema=../holmgang.schema.json
description: Battles that bring their own fighters.
tags: [variant]

x-fighters: &fighters
  A: {name: archer, side: vikings, health: 4, damage: 3}
  D: {name: drummer, side: both, health: 3, damage: 0, boosts: [M, F]}
  G: {name: guard, side: saxons, health: 2, damage: 0, protects: [K]}

cases:
  - name: a new fighter and a changed one
    wall:
      vikings: MAJ
      saxons: KW
      fighters: {<<: *fighters, K: {health: 12}}
    expect: {winner: vikings, rounds: 6, survivors: J, health: [11]}

  # The freeman deals 2, so the fyrd falls in round 3. The fyrd strikes the drummer, who falls too.
  - name: a gift reaches the letters that it lists
    wall: {vikings: DM, saxons: F, fighters: *fighters}
    expect: {winner: vikings, rounds: 3, survivors: M, health: [8]}

  # The chieftain still deals 2, so the warrior lasts 4 rounds.
  - name: and no others
    wall: {vikings: DC, saxons: W, fighters: *fighters}
    expect: {winner: vikings, rounds: 4, survivors: C, health: [6]}

  - name: a fighter of both sides, with no damage
    wall: {vikings: D, saxons: D, fighters: *fighters}
    expect: {winner: stalemate, rounds: 0}

  # The freeman deals 1, and the guard takes that 1 off the loss of the knight.
  - name: protection for one letter
    wall: {vikings: M, saxons: KG, fighters: *fighters}
    expect: {winner: saxons, rounds: 4, survivors: KG, health: [10, 2]}

  - name: an empty list takes a gift away
    wall: {vikings: SB, saxons: W, fighters: {S: {boosts: []}}}
    expect: {winner: vikings, rounds: 3, survivors: SB, health: [2, 6]}

  - name: the largest numbers
    wall: {vikings: J, saxons: E, fighters: {J: {health: 1000, damage: 1}, E: {health: 1000, damage: 1000}}}
    expect: {winner: saxons, rounds: 1, survivors: E, health: [999]}
