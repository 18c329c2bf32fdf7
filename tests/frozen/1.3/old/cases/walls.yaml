- name: whole log
  wall: {vikings: SB, saxons: F}
  expect:
    winner: vikings
    log:
      - {vikings: [7, 6], saxons: [1]}
      - {vikings: [6, 6], saxons: []}
- name: short log, with the fallen
  wall: {vikings: MBM, saxons: FFF}
  expect:
    winner: vikings
    log:
      - {vikings: [7, 5, 7], saxons: [4, 2, 4]}
      - {vikings: [6, 4, 6], saxons: [3, -1, 3]}
- name: wrong log
  wall: {vikings: J, saxons: E}
  expect: {winner: vikings, log: [{vikings: [14], saxons: [17]}]}
- {wall: {vikings: M, saxons: K}, expect: {winner: saxons, log: [{vikings: [6], saxons: [9]}]}}
- {name: slow, tags: slow, wall: {vikings: M, saxons: E, fighters: {E: {health: 30}}}, expect: saxons}
- {name: gone, wall: {vikings: B, saxons: F, fighters: {B: {health: 9}}}, expect: vikings}
