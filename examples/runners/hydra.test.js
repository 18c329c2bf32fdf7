const assert = require("node:assert");
const { execFileSync, spawnSync } = require("node:child_process");
const { test } = require("node:test");
const { slay } = require("./slayer.js");

const LIST = "list cases/hydra/generated.yaml --no-config --format json".split(" ");
const JUDGE = "run - --no-config --report none --report-dir unused".split(" ");
const env = { ...process.env, GITHUB_ACTIONS: "false" };

const cases = JSON.parse(execFileSync("holmgang", LIST, { maxBuffer: Infinity }));
assert(cases.length > 0, "holmgang listed no case");

for (const { name, setup } of cases) {
  test(name, () => {
    const plan = slay(structuredClone(setup));
    const input = JSON.stringify({ name, hydra: setup, expect: plan });
    const judged = spawnSync("holmgang", JUDGE, { input, env, encoding: "utf8" });
    assert(judged.status === 0, judged.error ?? judged.stdout + judged.stderr);
  });
}
