# yaml-language-server: $schema=../holmgang.schema.json
description: The examples of "The Shield Wall", Code Golf Stack Exchange question 148761.
tags: [published]
cases:
  - name: the worked example
    wall:
      vikings: [M,M,M,B,B,C,J,C,B,B,M,M,M]
      saxons: [F,F,F,W,W,K,E,K,W,W,F,F,F]
    expect: {winner: vikings, rounds: 8, survivors: MMJMM, health: [1, 2, 7, 2, 1]}

  # An `xfail` case must fail. If the engine were bent to agree with it, the run would go red.
  - name: chieftains and knights, as published
    wall: &chieftains-and-knights {vikings: MMBCBCJCBCBMM, saxons: FFWKWKEKWKWFF}
    expect: vikings
    xfail: the published verdict is wrong; the Vikings win only if a rule of the worked example is dropped

  - name: chieftains and knights, by the rules
    wall: *chieftains-and-knights
    expect: {winner: saxons, rounds: 7, survivors: FFKEKFF, health: [3, 1, 1, 6, 1, 1, 3]}

  - name: freemen against warriors
    wall: {vikings: MMMMMMMMMM, saxons: WWWWWWWWWW}
    expect: {winner: saxons, rounds: 4}

  - name: three earls
    wall: {vikings: BCMBCMMCBMCBM, saxons: WFWFEEEFWFW}
    expect: {winner: vikings, rounds: 11}

  - name: berserkers outnumbered
    wall: {vikings: BBBJBBB, saxons: WWWWKKKEKKKWWWW}
    expect: {winner: saxons, rounds: 6}

  - name: jarl beats earl
    wall: {vikings: J, saxons: E}
    expect: {winner: vikings, rounds: 10}

  - name: a wall of knights
    wall: {vikings: CCCCBBMMMMJJJMMMMBBCCCC, saxons: KKKKKKKKKKWEWKKKKKKKKKK}
    expect: {winner: saxons, rounds: 8}

  - name: skalds and priests
    wall: {vikings: MMSCBJBCSMM, saxons: FKPWKEKWPKF}
    expect: {winner: saxons, rounds: 8}

  # The puzzle leaves this undefined.
  - name: only skalds and priests
    wall: {vikings: SSS, saxons: PPP}
    expect: {winner: stalemate, rounds: 0}
