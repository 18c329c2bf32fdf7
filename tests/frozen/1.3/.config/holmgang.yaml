report: [json]
exclude-tag: [slow]
min-cases: 3
cases: [cases]
fuzz: 0
profiles:
  gate: {baseline: stored/baseline.json, allow-known: true}
