"""The least that can be done: start, call the function on each setup, and exit."""

import json

from step import solve

with open("calls.json", encoding="utf-8") as file:
    for direction, cells in json.load(file):
        solve(direction, cells)
