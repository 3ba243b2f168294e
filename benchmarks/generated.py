"""Inputs of any size for timing. No default was chosen on them."""

import random
from pathlib import Path

import numpy as np
import pandas as pd

CARRIERS = ["air freight", "courier", "post", "rail", "road haulage", "sea freight"]
CITIES = [f"city {number}" for number in range(40)]


def parcels(rows: int) -> pd.DataFrame:
    """Parcels with numbers, categories, dates and blanks, and whether each was damaged."""
    chance = np.random.default_rng(rows)
    frame = pd.DataFrame(
        {
            "sent": np.datetime64("2023-01-01") + chance.integers(0, 900, rows),
            "kilograms": chance.lognormal(1, 1, rows).round(2),
            "kilometres": chance.integers(5, 3000, rows),
            "value": chance.gamma(2, 90, rows).round(2),
            "humidity": chance.random(rows),
            "transfers": chance.integers(0, 6, rows),
            "carrier": chance.choice(CARRIERS, rows),
            "origin": chance.choice(CITIES, rows),
            "destination": chance.choice(CITIES, rows),
            "fragile": chance.choice(["yes", "no"], rows, p=[0.3, 0.7]),
            "insured": chance.random(rows) < 0.5,
        }
    )
    for column in ("value", "humidity", "carrier"):
        frame[column] = frame[column].mask(chance.random(rows) < 0.05)
    damaged = (
        (frame["fragile"] == "yes") & (frame["transfers"] > 3)
        | (frame["carrier"] == "sea freight") & (frame["humidity"] > 0.6)
        | (frame["kilograms"] > 12) & frame["origin"].isin(CITIES[:8])
    ) ^ (chance.random(rows) < 0.03)
    return frame.assign(state=np.where(damaged, "damaged", "intact"))


def write_arff(frame: pd.DataFrame, path: Path) -> None:
    """Write the table as ARFF."""
    with path.open("w") as file:
        file.write("@relation parcels\n")
        for name, column in frame.items():
            kind = {"M": "date yyyy-MM-dd", "f": "real", "i": "integer"}.get(column.dtype.kind)
            values = ",".join(f"'{value}'" for value in column.dropna().unique()[:99])
            file.write(f"@attribute {name} {kind or '{' + values + '}'}\n")
        file.write("@data\n")
        spaced = frame.select_dtypes(exclude=["number", "bool", "datetime"])
        frame.assign(**{name: "'" + spaced[name] + "'" for name in spaced}).to_csv(
            file, header=False, index=False, na_rep="?"
        )


def recipes(count: int) -> tuple[list[str], list[tuple[str, bool]]]:
    """Facts about recipes and their steps, and whether each recipe burns."""
    chance = random.Random(count)
    facts, examples = [], []
    for number in range(count):
        steps = [
            (f"s{number}_{at}", chance.choice("bfmrs"), chance.randrange(60)) for at in range(6)
        ]
        for at, (step, action, minutes) in enumerate(steps):
            facts += [f"step(r{number},{step})", f"does({step},{action})"]
            facts += [f"long({step})"] * (minutes > 45)
            facts += [f"then({steps[at - 1][0]},{step})"] * (at > 0)
        actions = "".join(action for _, action, _ in steps)
        slow = any(action == "f" and minutes > 45 for _, action, minutes in steps)
        examples.append((f"burns(r{number})", slow or "rb" in actions))
    return sorted(facts, key=lambda fact: fact.partition("(")[0]), examples


MODES = """:- modeh(1, burns(+recipe)).
:- modeb(*, step(+recipe, -step)).
:- modeb(1, then(+step, -step)).
:- modeb(1, does(+step, #action)).
:- modeb(1, long(+step)).
:- determination(burns/1, step/2).
:- determination(burns/1, then/2).
:- determination(burns/1, does/2).
:- determination(burns/1, long/1).
:- set(i, 3).
:- set(clauselength, 5).
"""
BIAS = """head_pred(burns,1).
body_pred(step,2). body_pred(then,2). body_pred(long,1).
body_pred(fries,1). body_pred(roasts,1). body_pred(bakes,1).
"""
ACTIONS = "fries(S) :- does(S,f).\nroasts(S) :- does(S,r).\nbakes(S) :- does(S,b).\n"


def write_tasks(count: int, folder: Path) -> None:
    """Write the recipes as `recipes.b`, as a Popper task, and as ground clauses with hypotheses."""
    facts, examples = recipes(count)
    background = "".join(f"{fact}.\n" for fact in facts)
    (folder / "recipes.b").write_text(MODES + background)
    for ending, sign in (("f", True), ("n", False)):
        atoms = (f"{atom}.\n" for atom, positive in examples if positive == sign)
        (folder / f"recipes.{ending}").write_text("".join(atoms))

    (folder / "popper").mkdir()
    (folder / "popper" / "bias.pl").write_text(BIAS)
    (folder / "popper" / "bk.pl").write_text(background + ACTIONS)
    labelled = (f"{'pos' if positive else 'neg'}({atom}).\n" for atom, positive in examples)
    (folder / "popper" / "exs.pl").write_text("".join(labelled))

    own: list[list[str]] = [[] for _ in examples]
    for fact in facts:
        own[int(fact.partition("(")[2][1:].partition("_")[0].partition(",")[0])].append(fact)
    ground = (
        f"{atom} :- {', '.join(body)}.\n" for (atom, _), body in zip(examples, own, strict=True)
    )
    (folder / "ground.pl").write_text("".join(ground))
    clause = "burns(R) :- step(R,A), does(A,{}), then(A,B), does(B,{}), long(B).\n"
    (folder / "clauses.pl").write_text(
        "".join(clause.format(a, b) for a in "bfmrs" for b in "bfmrs")
    )


def write_formula(groups: int, path: Path) -> None:
    """Write a formula that picks exactly one variable from each of some overlapping groups."""
    chance, variables = random.Random(groups), 4 * groups
    clauses = []
    for _ in range(groups):
        group = chance.sample(range(1, variables + 1), 10)
        clauses += [group, *([-a, -b] for a in group for b in group if a < b)]
    lines = (" ".join(map(str, [*clause, 0])) + "\n" for clause in clauses)
    path.write_text(f"p cnf {variables} {len(clauses)}\n" + "".join(lines))
