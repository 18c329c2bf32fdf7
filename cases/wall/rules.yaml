# yaml-language-server: $schema=../holmgang.schema.json
description: One small battle for each rule and ruling. `holmgang run --explain` shows the rounds.
tags: [rules]
cases:
  # The simplest `expect` is the winner alone.
  - name: skalds never strike, even beside a skald
    wall: {vikings: SS, saxons: F}
    expect: saxons

  # The warrior falls in round 3, but still deals his last blow.
  - name: both sides strike at once
    wall: {vikings: B, saxons: W}
    expect: {winner: draw, rounds: 3}

  # The berserker has nobody opposite, so he strikes to his left, for 3 + 1.
  - name: a diagonal blow, boosted by a skald
    wall: {vikings: [skald, berserker], saxons: [fyrd]}
    expect: {winner: vikings, rounds: 2, survivors: SB, health: [6, 6]}

  # The freeman deals 2 for 8 rounds. With 3, he would have killed the earl.
  - name: two skalds count as one
    wall: {vikings: SMS, saxons: E}
    expect: {winner: saxons, rounds: 24, health: [4]}

  # The jarl takes 3 + 2 a round.
  - name: a warrior hits harder beside a knight
    wall: {vikings: J, saxons: WK}
    expect: {winner: saxons, rounds: 3, survivors: WK, health: [2, 10]}

  - name: two nobles count as one
    wall: {vikings: JJJ, saxons: KWE}
    expect: {winner: vikings, rounds: 7, survivors: JJ, health: [5, 11]}

  # The next two differ only in who faces the berserker.
  - name: the odd man out stands on the right
    wall: {vikings: B, saxons: FP}
    expect: vikings

  - name: so here the priest is opposite
    wall: {vikings: B, saxons: PF}
    expect: saxons

  - name: a priest takes 1 off the round, not off each blow
    tags: [ruling]
    wall: {vikings: MBM, saxons: PE}
    expect: {winner: vikings, rounds: 17}

  - name: a priest protects a priest
    tags: [ruling]
    wall: {vikings: M, saxons: PP}
    expect: {winner: stalemate, rounds: 0}

  - name: a priest neither protects himself nor heals
    tags: [ruling]
    wall: {vikings: M, saxons: P}
    expect: {winner: vikings, rounds: 15, health: [8]}

  # The jarl deals 2 and the two priests take off 1, so the fyrd lasts 5 rounds.
  - name: two priests count as one
    wall: {vikings: J, saxons: PFP}
    expect: {winner: vikings, health: [10]}

  - name: a stalemate counts the rounds that drew blood
    tags: [ruling]
    wall: {vikings: BS, saxons: WP}
    expect: {winner: stalemate, rounds: 3}

  - name: the empty place beside a skald strikes nobody
    wall: {vikings: CS, saxons: WFF}
    expect: saxons
