# `-4` cuts four heads and `/2` cuts half. Unless that kills the hydra, it grows `regrow` more.
# Leave `expect` out, and `holmgang bless` fills it in.
cases:
  # Any shortest plan passes. `x8` repeats a move.
  - name: let it grow first
    hydra: {heads: 3, regrow: 23, swords: [/2, -1, -26]}
    expect: [-1 x2, -26 x8]

  - name: no sword gains on it
    hydra: {heads: 12, regrow: 1, swords: [/2, -1]}
    expect: impossible
