# yaml-language-server: $schema=../holmgang.schema.json
cases:
  - name: catches grid-steps-reversed
    description: Fails a program that takes the steps of a walk in reverse order.
    tags: [audit]
    grid:
      direction: [7, 3]
      map: |
        .@.
        ...
        ...
    expect: |
      ...
      .@.
      ...
  - name: catches grid-stay-ends-walk
    description: Fails a program that ends a walk at the key 5.
    tags: [audit]
    grid:
      direction: [5, 4]
      map: |
        .@.
        ...
        ...
    expect: |
      @..
      ...
      ...
  - name: catches grid-start-not-free
    description: Fails a program that never steps back onto the cell where the walk began.
    tags: [audit]
    grid:
      direction: [9, 2]
      map: |
        ...
        ..@
        ...
    expect: |
      ...
      ..@
      ...
