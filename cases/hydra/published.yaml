# yaml-language-server: $schema=../holmgang.schema.json
description: The examples of "Become the Hydra Slayer", Code Golf Stack Exchange question 137980.
tags: [published]
cases:
  - name: one blow
    hydra: {heads: 5, regrow: 9, swords: [-1, -2, -5]}
    expect: [-5]

  - name: no sword gains on it
    hydra: {heads: 12, regrow: 1, swords: [/2, -1]}
    expect: impossible

  - name: one head more
    hydra: {heads: 8, regrow: 2, swords: [-9, -1]}
    expect: [-1, -9]

  - name: let it grow first
    hydra: {heads: 3, regrow: 23, swords: [/2, -1, -26]}
    expect: [-1 x2, -26 x8]

  - name: halve and cut
    hydra: {heads: 16, regrow: 1, swords: [/2, -4, -2]}
    expect: [/2, -4, /2, -4]

  # The last three were published without their results.
  - name: no sword can start
    hydra: {heads: 1, regrow: 2, swords: [/2, -4]}
    expect: impossible

  - name: a dagger starts it
    hydra: {heads: 3, regrow: 2, swords: [/2, -4, -1]}
    expect: [-1, -4]

  - name: it regrows too fast
    hydra: {heads: 3, regrow: 4, swords: [/2, -4, -1]}
    expect: impossible
