# Vikings: J jarl, B berserker, C chieftain, M freeman, S skald.
# Saxons:  E earl, K knight, W warrior, F fyrd, P priest.
# To add a case: holmgang add cases/wall.yaml wall --vikings MBM --saxons FWF
cases:
  - name: jarl beats earl
    wall: {vikings: J, saxons: E}
    expect: vikings

  # A mapping can assert more than the winner.
  - name: the worked example
    wall: {vikings: MMMBBCJCBBMMM, saxons: FFFWWKEKWWFFF}
    expect: {winner: vikings, rounds: 8, survivors: MMJMM, health: [1, 2, 7, 2, 1]}
