paths: [cases]
seed: 3
report: [json, junit]
exclude-tag: slow
cpu-limit: 1.5
memory-limit: 256
keep-alive: false
profiles:
  ci: {report: [json], baseline: baseline.json, allow-known: true, min-cases: 5}
languages:
  go: {extensions: [go], build: "go build -o {program} {source}", run: "{program}"}
