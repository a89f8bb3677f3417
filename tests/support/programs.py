"""Source files that differ with their seed, for tests of similar code."""

import random


def program(seed, steps=40):
    dice = random.Random(seed)
    lines = (
        f"    total = total {dice.choice('+-*%')} rows.{dice.choice(['pop', 'count', 'index'])}{dice.randrange(99)}(1)"
        for _ in range(steps)
    )
    return "\n".join(["def work(rows, total):", *lines, ""])
