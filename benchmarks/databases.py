"""Learning from SQLite: mutagenesis in several layouts, planted concepts, and a large database."""

import argparse
import contextlib
import random
import re
import sqlite3
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.harness import expect, inducta, print_table
from examples import make_shop

PARTS = ["mutagenesis", "planted", "noise", "scale"]
TARGET = ("--target", "customers.churned")
NOISE = 0.05


@dataclass(frozen=True)
class Layout:
    """One way to write the molecules, atoms and bonds."""

    name: str
    properties: bool = False
    bond_has_molecule: bool = True
    declared: bool = True
    both_ways: bool = False
    kinds: str = "INTEGER"


LAYOUTS = [
    Layout("logp and lumo; bonds with a molecule key", properties=True),
    Layout("logp and lumo; bonds without", properties=True, bond_has_molecule=False),
    Layout("atoms and bonds only; bonds with a molecule key"),
    Layout("atoms and bonds only; bonds without", bond_has_molecule=False),
    Layout("atoms and bonds only; bonds in both directions", both_ways=True),
    Layout("atoms and bonds only; types as text, no keys declared", declared=False, kinds="TEXT"),
]

ORDERS = "SELECT 1 FROM orders o WHERE o.customer_id = c.id"
ITEMS = "SELECT 1 FROM order_items i JOIN products p ON p.id = product_id WHERE order_id = o.id"
TICKETS = "FROM tickets t WHERE t.customer_id = c.id"
RETURNED = f"EXISTS ({ORDERS} AND status = 'returned' AND amount > 150)"

# Each concept, with the conditions that it takes.
CONCEPTS = {
    "two rules, one with a count": (make_shop.CHURN, 5),
    "no recent delivery": (
        f"NOT EXISTS ({ORDERS} AND status = 'delivered' AND placed > '2024-06-30')",
        3,
    ),
    "three hops, a test at each": (
        f"EXISTS ({ORDERS} AND amount > 100"
        f" AND EXISTS ({ITEMS} AND quantity > 2 AND category = 'toys'))",
        5,
    ),
    "a count with two tests": (
        "(SELECT COUNT(*) FROM orders o WHERE o.customer_id = c.id"
        " AND status = 'delivered' AND amount > 80) >= 3",
        3,
    ),
    "a self-reference and a look-up": (
        "EXISTS (SELECT 1 FROM customers f WHERE f.id = c.referred_by AND f.plan = 'premium')"
        " OR region_id IS 5",
        2,
    ),
    "a blank in a related row": (
        f"EXISTS (SELECT 1 {TICKETS} AND topic = 'billing' AND days_open IS NULL)",
        3,
    ),
    "three classes": (
        f"CASE WHEN {RETURNED} THEN 'left' WHEN EXISTS (SELECT 1 {TICKETS} AND days_open > 20)"
        " THEN 'at risk' ELSE 'stays' END",
        5,
    ),
}


@contextlib.contextmanager
def scratch() -> Iterator[Path]:
    """A folder that is removed afterwards."""
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


def facts(path: Path, name: str) -> list[list[str]]:
    """The arguments of each fact for a predicate."""
    found = re.findall(rf"^{name}\((.*)\)\.", path.read_text(), re.MULTILINE)
    return [[argument.strip() for argument in arguments.split(",")] for arguments in found]


def write_mutagenesis(corpus: Path, layout: Layout, path: Path) -> None:
    """The 188 molecules that have a class, with their atoms and bonds."""
    source = corpus / "data" / "aleph" / "mutagenesis"
    active = {
        drug: int(extension == "f")
        for extension in "fn"
        for [drug] in facts(source / f"mutagenesis.{extension}", "active")
    }
    names = ["logp", "lumo"] if layout.properties else []
    values = [{row[0]: row[1] for row in facts(source / f"{name}.pl", name)} for name in names]
    atoms, bonds = (
        [row for row in facts(source / "atom_bond.pl", name) if row[0] in active]
        for name in ["atm", "bond"]
    )
    if layout.both_ways:
        bonds += [[drug, second, first, order] for drug, first, second, order in bonds]
    key, molecule, atom = (
        [f"TEXT {it}" for it in ["PRIMARY KEY", "REFERENCES molecule", "REFERENCES atom"]]
        if layout.declared
        else ["TEXT"] * 3
    )
    mark = "t" if layout.kinds == "TEXT" else ""
    kind = f"type {layout.kinds}"
    skip = 0 if layout.bond_has_molecule else 1
    tables: dict[str, tuple[list[str], list[list[Any]]]] = {
        "molecule": (
            [f"id {key}", *(f"{name} REAL" for name in names), "active INTEGER"],
            [[drug, *(own[drug] for own in values), active[drug]] for drug in sorted(active)],
        ),
        "atom": (
            [f"molecule_id {molecule}", f"id {key}", "element TEXT", kind, "charge REAL"],
            [[*row[:3], mark + row[3], row[4]] for row in atoms],
        ),
        "bond": (
            [f"molecule_id {molecule}", f"atom1 {atom}", f"atom2 {atom}", kind][skip:],
            [[*row[skip:3], mark + row[3]] for row in bonds],
        ),
    }
    path.unlink(missing_ok=True)
    with contextlib.closing(sqlite3.connect(path)) as database, database:
        for table, (columns, rows) in tables.items():
            database.execute(f"CREATE TABLE {table} ({', '.join(columns)})")
            slots = ", ".join("?" * len(columns))
            database.executemany(f"INSERT INTO {table} VALUES ({slots})", rows)


def write_shop(path: Path, customers: int, concept: str, noise: float, seed: int) -> None:
    """A generated shop whose customers are labelled by `concept`."""
    rng = random.Random(seed)
    path.unlink(missing_ok=True)
    with contextlib.closing(sqlite3.connect(path)) as database:
        make_shop.fill(database, customers, rng)
        make_shop.label(database, concept, noise, rng)


def recover(folder: Path, concept: str, customers: int) -> tuple[dict[str, Any], dict[str, Any]]:
    """Learn with some labels flipped, and evaluate on another shop with none flipped."""
    train, test, model = (folder / name for name in ["train.db", "test.db", "model.json"])
    write_shop(train, customers, concept, NOISE, seed=1)
    write_shop(test, min(customers, 5000), concept, 0.0, seed=2)
    return inducta("learn", train, *TARGET, "-o", model), inducta("eval", model, test)


def mutagenesis(corpus: Path, folder: Path, seeds: int) -> None:
    """Print the ten-fold accuracy of each layout."""
    rows = []
    for layout in LAYOUTS:
        write_mutagenesis(corpus, layout, path := folder / "mutagenesis.sqlite")
        runs = [inducta("cv", path, "--target", "active", "--seed", seed) for seed in range(seeds)]
        keys = ["accuracy", "conditions", "fit_cpu_seconds"]
        accuracy, *rest = (sum(run[key] for run in runs) / seeds for key in keys)
        rows.append([layout.name, accuracy, min(run["accuracy"] for run in runs), *rest])
    print_table(["layout", "accuracy", "worst seed", "conditions", "CPU s a fold"], rows)


def planted(folder: Path, customers: int) -> None:
    """Print how well each concept is recovered."""
    rows = []
    for name, (concept, size) in CONCEPTS.items():
        learned, tested = recover(folder, concept, customers)
        costs = [learned[key] for key in ["fit_cpu_seconds", "cpu_seconds", "peak_megabytes"]]
        rows.append([name, tested["accuracy"], size, learned["conditions"], *costs])
    headings = ["accuracy", "planted", "learned", "fit CPU s", "all CPU s", "peak MB"]
    print_table([f"{customers:,} customers", *headings], rows)


def noise(folder: Path) -> None:
    """Print how often labels that are pure chance get a rule."""
    rows = []
    for customers in [100, 500, 3000]:
        fooled = 0
        for seed in range(10):
            write_shop(path := folder / "noise.db", customers, "id % 2", 0.5, seed)
            fooled += inducta("learn", path, *TARGET)["rules"] > 0
        rows.append([customers, fooled])
    print_table(["customers", "of 10, with a rule"], rows)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The suite's options."""
    parser.add_argument("--part", action="append", choices=PARTS)
    parser.add_argument("--seeds", type=int, default=3, help="for the folds of mutagenesis")


def run(corpus: Path, options: argparse.Namespace) -> None:
    """Print the figures."""
    parts = options.part or PARTS
    with scratch() as folder:
        if "mutagenesis" in parts:
            mutagenesis(corpus, folder, options.seeds)
        if "planted" in parts:
            planted(folder, 2000)
        if "noise" in parts:
            noise(folder)
        if "scale" in parts:
            planted(folder, 100_000)


def check(corpus: Path) -> None:
    """Mutagenesis reaches 0.80 with no modes, and a planted concept is found."""
    with scratch() as folder:
        for layout in [LAYOUTS[1], LAYOUTS[3]]:
            write_mutagenesis(corpus, layout, path := folder / "mutagenesis.sqlite")
            accuracy = inducta("cv", path, "--target", "molecule.active")["accuracy"]
            expect(accuracy >= 0.8, f"mutagenesis, {layout.name}: accuracy {accuracy:.3f}")
        _, tested = recover(folder, CONCEPTS["three hops, a test at each"][0], 2000)
        expect(tested["accuracy"] >= 0.98, f"planted concept: accuracy {tested['accuracy']:.3f}")
