# yaml-language-server: $schema=../holmgang.schema.json
description: The examples of "The Shield Wall", Code Golf Stack Exchange question 148761.
tags: [published]
cases:
  - name: the worked example
    wall: &worked-example
      vikings: [M,M,M,B,B,C,J,C,B,B,M,M,M]
      saxons: [F,F,F,W,W,K,E,K,W,W,F,F,F]
    expect:
      winner: vikings
      rounds: 8
      survivors: MMJMM
      health: [1, 2, 7, 2, 1]
      log:
        - {vikings: [7, 7, 7, 4, 3, 8, 14, 8, 3, 4, 7, 7, 7], saxons: [4, 4, 4, 5, 5, 8, 18, 8, 5, 5, 4, 4, 4]}
        - {vikings: [6, 6, 6, 2, 0, 6, 13, 6, 0, 2, 6, 6, 6], saxons: [3, 3, 3, 2, 2, 6, 16, 6, 2, 2, 3, 3, 3]}
        - {vikings: [4, 5, 4, 0, 4, 12, 4, 0, 4, 5, 4], saxons: [3, 2, 2, 1, 0, 4, 14, 4, 0, 1, 2, 2, 3]}
        - {vikings: [2, 4, 1, 2, 11, 2, 1, 4, 2], saxons: [3, 1, 1, 0, 2, 12, 2, 0, 1, 1, 3]}
        - {vikings: [1, 3, 0, 0, 10, 0, 0, 3, 1], saxons: [2, 0, 0, 0, 10, 0, 0, 0, 2]}
        - {vikings: [1, 2, 9, 2, 1], saxons: [0, 8, 0]}
        - {vikings: [1, 2, 8, 2, 1], saxons: [4]}
        - {vikings: [1, 2, 7, 2, 1], saxons: [0]}

  # An `xfail` case must fail. If the engine were bent to agree with it, the run would go red.
  - name: the worked example, as published
    wall: *worked-example
    expect:
      winner: vikings
      log:
        - {vikings: [7, 7, 7, 4, 3, 8, 14, 8, 3, 4, 7, 7, 7], saxons: [4, 4, 4, 5, 5, 8, 18, 8, 5, 5, 4, 4, 4]}
        - {vikings: [6, 6, 6, 2, 0, 6, 13, 6, 0, 2, 6, 6, 6], saxons: [3, 3, 3, 2, 2, 6, 16, 6, 2, 2, 3, 3, 3]}
        - {vikings: [4, 5, 4, 0, 4, 12, 4, 0, 4, 5, 4], saxons: [2, 2, 2, 1, 0, 4, 14, 4, 0, 1, 2, 2, 2]}
        - {vikings: [2, 4, 1, 2, 11, 2, 1, 4, 2], saxons: [2, 1, 1, 0, 2, 12, 2, 0, 1, 1, 2]}
        - {vikings: [1, 3, 0, 0, 10, 0, 0, 3, 1], saxons: [1, 0, 0, 0, 10, 0, 0, 0, 1]}
        - {vikings: [1, 2, 9, 2, 1], saxons: [0, 8, 0]}
        - {vikings: [1, 2, 8, 2, 1], saxons: [4]}
        - {vikings: [1, 2, 8, 2, 1], saxons: [0]}
    xfail: the published table has the outermost fyrd 1 too low in rounds 3 to 5, and the jarl 1 too high at the end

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
