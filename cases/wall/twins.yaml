# yaml-language-server: $schema=../holmgang.schema.json
description: Runs of battles that differ in one wall, for a program that keeps state. Keep their order.
tags: [twins]
cases:
  - name: another last Saxon (1)
    wall: {vikings: SCJB, saxons: PPWW}
    expect: vikings

  - name: another last Saxon (2)
    wall: {vikings: SCJB, saxons: PPWK}
    expect: saxons

  - name: another last Saxon (3)
    wall: {vikings: SCJB, saxons: PPWE}
    expect: vikings

  - name: another first Viking (1)
    wall: {vikings: JSBJ, saxons: WKWF}
    expect: vikings

  - name: another first Viking (2)
    wall: {vikings: SSBJ, saxons: WKWF}
    expect: saxons

  - name: another first Viking (3)
    wall: {vikings: BSBJ, saxons: WKWF}
    expect: vikings

  - name: the Vikings in another order (1)
    wall: {vikings: SSJB, saxons: PFPK}
    expect: vikings

  - name: the Vikings in another order (2)
    wall: {vikings: JSSB, saxons: PFPK}
    expect: saxons

  - name: the Vikings in another order (3)
    wall: {vikings: BSJS, saxons: PFPK}
    expect: vikings

  - name: the Saxons in another order (1)
    wall: {vikings: SMSJ, saxons: FPWK}
    expect: saxons

  - name: the Saxons in another order (2)
    wall: {vikings: SMSJ, saxons: PFKW}
    expect: vikings

  - name: the Saxons in another order (3)
    wall: {vikings: SMSJ, saxons: FWKP}
    expect: saxons
