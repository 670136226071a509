"""Answers the rows of `hanoi tasks` as two made-up models would. Put your own model in `ask`."""

import json
import random
import subprocess
import sys
from typing import Any

# How likely each one is to slip at any move, and after how many moves it runs out of tokens.
MODELS = {"hasty": (0.03, 1000), "terse": (0.002, 60)}


def ask(model: str, task: dict[str, Any]) -> str:
    """A real model would be sent task["prompt"]."""
    solve = ["hanoi", "solve", task["start"], "--to", task["goal"], "--format", "text"]
    moves = subprocess.run(solve, capture_output=True, text=True, check=True).stdout.splitlines()
    (slip, patience), dice = MODELS[model], random.Random(model + task["id"].rpartition("-")[0])
    kept = [move for move in moves if dice.random() > slip]
    ending = "\n</answer>" if len(kept) <= patience else ""
    return "Here are the moves.\n<answer>\n" + "\n".join(kept[:patience]) + ending


for line in sys.stdin:
    row = json.loads(line)
    for name in MODELS:
        print(json.dumps(row | {"model": name, "response": ask(name, row)}))
