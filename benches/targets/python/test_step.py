"""What someone would write with pytest, for the file that has all 2,304 grids."""

import pathlib

import pytest
import step
import yaml


def cells(rows):
    return rows.replace("\n", "")


def load():
    text = pathlib.Path("grid/generated.yaml").read_text()
    for document in yaml.load_all(text, yaml.CSafeLoader):
        for case in document["cases"]:
            yield case["grid"]["direction"], cells(case["grid"]["map"]), case["expect"]


@pytest.mark.parametrize(("direction", "start", "expect"), list(load()))
def test_step(direction, start, expect):
    right = expect["outcomes"] if isinstance(expect, dict) else [expect]
    assert step.solve(direction, start) in [cells(rows) for rows in right]
