import json
import os
import subprocess
from copy import deepcopy

import pytest
from slayer import slay

LIST = "holmgang list cases/hydra/generated.yaml --no-config --format json".split()
JUDGE = "holmgang run - --no-config --report none --report-dir unused".split()
ENV = {**os.environ, "GITHUB_ACTIONS": "false"}

CASES = json.loads(subprocess.check_output(LIST))
assert CASES, "holmgang listed no case"


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_slay(case):
    plan = slay(**deepcopy(case["setup"]))
    answered = json.dumps({"name": case["name"], "hydra": case["setup"], "expect": plan})
    judged = subprocess.run(JUDGE, input=answered, env=ENV, capture_output=True, encoding="utf-8")
    if judged.returncode != 0:
        pytest.fail(judged.stdout + judged.stderr, pytrace=False)
