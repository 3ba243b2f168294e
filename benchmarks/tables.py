"""The default learner for tables: accuracy and size, speed beside JRip, and scale."""

import argparse
import csv
import random
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from benchmarks.harness import baseline, execute, expect, inducta, print_table, save_plot

SUITES = ("paper", "raw")
MEASURES = ("accuracy", "balanced_accuracy", "rules", "conditions", "fit_cpu_seconds")
HEADINGS = ("accuracy", "balanced", "rules", "conditions", "CPU s")
PEERS = ("JRip", "J48", "RandomForest")
FOLDS = ("--target", "class", "--fold-column", "fold")
NO_FOLDS = ("--target", "class", "--ignore", "fold")

# For each suite: the least accuracy, and the most conditions.
FLOORS = {"paper": (0.873, 8), "raw": (0.905, 24)}

Figures = dict[str, float]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add this suite's options."""
    parser.add_argument("--part", choices=PARTS, default="accuracy", help="what to measure")
    parser.add_argument("--weka", type=Path, help="weka.jar, to run JRip and not recall it")
    parser.add_argument("--tables", type=Path, help="a folder of other tables with `class`, `fold`")
    parser.add_argument("--seeds", type=int, default=1, help="how many seeds to average")
    parser.add_argument("--committee", type=int, default=1, help="how many lists vote")


def run(corpus: Path, options: argparse.Namespace) -> None:
    """Print the figures of one part."""
    PARTS[options.part](corpus, options)


def check(corpus: Path) -> None:
    """Hold the accuracy and size on both suites, and that noise gets no rules."""
    for suite, (accuracy, conditions) in FLOORS.items():
        ours = mean(cross_validate(table) for table in tables_of(corpus, suite))
        jrip = mean(recorded(corpus, suite, "JRip").values())
        expect(ours["accuracy"] >= accuracy, f"{suite}: the accuracy fell: {ours}")
        expect(ours["conditions"] <= conditions, f"{suite}: the theories grew: {ours}")
        balanced = ours["balanced_accuracy"] >= jrip["balanced_accuracy"]
        expect(balanced, f"{suite}: the balanced accuracy is below JRip's: {ours}")
    expect(runs_with_rules(500, 20, runs=20) <= 1, "noise got rules")


def tables_of(corpus: Path, suite: str) -> list[Path]:
    """The tables of one suite."""
    return sorted((corpus / "data" / "tables" / suite).glob("*.csv"))


def mean(rows: Iterable[Mapping[str, Any]]) -> Figures:
    """The mean of each measure."""
    listed = list(rows)
    return {name: fmean(float(row[name]) for row in listed) for name in MEASURES}


def cross_validate(table: Path, *flags: object, seeds: int = 1) -> Figures:
    """Our means over the table's own folds."""
    return mean(inducta("cv", table, *FOLDS, *flags, "--seed", seed) for seed in range(seeds))


def recorded(corpus: Path, suite: str, learner: str) -> dict[str, Figures]:
    """A peer's recorded figures, by table."""
    rows = (row for row in baseline(corpus, "tables") if row["suite"] == suite)
    return {row["dataset"]: mean([row]) for row in rows if row["learner"] == learner}


def run_jrip(corpus: Path, weka: Path, tables: Sequence[Path], folds: int) -> dict[str, Figures]:
    """JRip's means over the first `folds` folds, by table."""
    driver = corpus / "peers" / "WekaBaselines.java"
    done = execute(
        "java", "-XX:+UseSerialGC", "-Xmx8g", "-cp", weka, driver, "JRip", folds, *tables
    )
    by_table = defaultdict(list)
    for _, table, _, _, *figures in csv.reader(done.stdout.splitlines()):
        by_table[table].append(dict(zip(MEASURES, figures, strict=True)))
    return {table: mean(rows) for table, rows in by_table.items()}


def accuracy(corpus: Path, options: argparse.Namespace) -> None:
    """Accuracy and size on each table of both suites, or of `--tables`."""
    expect(options.weka or not options.tables, "--tables needs --weka")
    suites = {suite: tables_of(corpus, suite) for suite in SUITES}
    if options.tables:
        suites = {options.tables.name: sorted(options.tables.glob("*.csv"))}
    for suite, tables in suites.items():
        flags = ("--committee", options.committee)
        ours = {table.stem: cross_validate(table, *flags, seeds=options.seeds) for table in tables}
        results = {"inducta": ours} | {peer: recorded(corpus, suite, peer) for peer in PEERS}
        if options.weka:
            results["JRip"] = run_jrip(corpus, options.weka, tables, folds=10)
        shown = [(who, name) for name in ("accuracy", "conditions") for who in ("inducta", "JRip")]
        print_table(
            [suite, "accuracy", "JRip's", "conditions", "JRip's"],
            ([table, *(results[who][table][name] for who, name in shown)] for table in ours),
        )
        means = ([who, *mean(rows.values()).values()] for who, rows in results.items() if rows)
        print_table([f"{suite}, mean", *HEADINGS], means)


def speed(corpus: Path, options: argparse.Namespace) -> None:
    """CPU time beside JRip's on the first fold of each raw table, or of each of `--tables`."""
    expect(options.weka, "--part speed needs --weka")
    tables = sorted(options.tables.glob("*.csv")) if options.tables else tables_of(corpus, "raw")
    compare_times(corpus, options.weka, tables)


def compare_times(corpus: Path, weka: Path, tables: Sequence[Path]) -> None:
    """Print both learners' CPU time on the first fold of each table."""
    jrip = run_jrip(corpus, weka, tables, folds=1)
    ours = {table.stem: cross_validate(table, "--only-fold", 0) for table in tables}
    times = {name: [it[name]["fit_cpu_seconds"] for it in (ours, jrip)] for name in ours}
    rows = [
        [name, own, peer, peer / own, ours[name]["accuracy"], jrip[name]["accuracy"]]
        for name, (own, peer) in times.items()
    ]
    own, peer = (sum(column) for column in zip(*times.values(), strict=True))
    rows.append(["total", own, peer, peer / own, "", ""])
    print_table(["table", "CPU s", "JRip's", "ratio", "accuracy", "JRip's"], rows)


def scale(corpus: Path, options: argparse.Namespace) -> None:
    """Half a million and five million rows of planted rules, and 20,000 columns."""
    with tempfile.TemporaryDirectory() as folder:
        tables = [Path(folder, f"{rows} rows.csv") for rows in (500_000, 5_000_000)]
        for table in tables:
            generator = corpus / "peers" / "make_synthetic.py"
            execute(sys.executable, generator, table.stem.split()[0], table)
        if options.weka:
            compare_times(corpus, options.weka, tables[:1])
        tables.append(Path(folder, "20000 columns.csv"))
        write_random_table(tables[-1], 200, 20_000, seed=0, planted=True)
        keys = ("rules", "conditions", "fit_cpu_seconds", "cpu_seconds", "peak_megabytes")
        learned = {table: inducta("learn", table, *NO_FOLDS) for table in tables}
        print_table(
            ["table", "rules", "conditions", "CPU s", "with reading", "peak MB", "file MB"],
            (
                [table.stem, *(figures[key] for key in keys), table.stat().st_size / 2**20]
                for table, figures in learned.items()
            ),
        )


def write_random_table(path: Path, rows: int, columns: int, seed: int, *, planted: bool) -> None:
    """Write numbers and categories at random. A planted class needs two of the numbers high."""
    draw = random.Random(seed)
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow([*(f"x{column}" for column in range(columns)), "class", "fold"])
        for row in range(rows):
            numbers = [round(draw.random(), 3) for _ in range(columns * 2 // 3)]
            categories = draw.choices("abcde", k=columns - len(numbers))
            positive = min(numbers[:2]) > 0.3 if planted else draw.random() < 0.5
            writer.writerow([*numbers, *categories, "yes" if positive else "no", row % 10])


def runs_with_rules(rows: int, columns: int, runs: int) -> int:
    """How many tables of pure noise get any rule."""
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder, "noise.csv")
        found = 0
        for seed in range(runs):
            write_random_table(table, rows, columns, seed, planted=False)
            found += inducta("learn", table, *NO_FOLDS)["rules"] > 0
        return found


def noise(_corpus: Path, _options: argparse.Namespace) -> None:
    """How often pure noise gets rules."""
    shapes = [(20, 3), (50, 6), (200, 3), (200, 300), (1000, 20), (5000, 20)]
    print_table(
        ["rows, columns", "runs of 100 with rules"],
        ([f"{rows}, {wide}", runs_with_rules(rows, wide, runs=100)] for rows, wide in shapes),
    )


def curve(corpus: Path, _options: argparse.Namespace) -> None:
    """Accuracy against size as `--detail` varies, with a plot."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 3.2), layout="constrained")
    for axes, suite in zip(figure.subplots(1, len(SUITES)), SUITES, strict=True):
        curves = [inducta("tradeoff", it, *FOLDS)["points"] for it in tables_of(corpus, suite)]
        points = {same[0]["detail"]: mean(same) for same in zip(*curves, strict=True)}
        print_table([f"{suite}, detail", *HEADINGS], ([k, *v.values()] for k, v in points.items()))
        line = [(point["conditions"], point["accuracy"]) for point in points.values()]
        axes.plot(*zip(*line, strict=True), marker=".")
        peers = ("JRip", "PART", "J48", "CART")
        marks = {peer: mean(recorded(corpus, suite, peer).values()) for peer in peers}
        for name, point in (marks | {"inducta": points[1.0]}).items():
            place = (point["conditions"], point["accuracy"])
            axes.plot(*place, marker="o", color="C0" if name == "inducta" else "grey")
            axes.annotate(name, place, xytext=(0, -13), textcoords="offset points", ha="center")
        axes.set(title=f"{suite} suite", xscale="log", xlabel="conditions", ylabel="accuracy")
        axes.margins(0.1)
    save_plot(figure, "accuracy-against-size")


PARTS = {"accuracy": accuracy, "speed": speed, "scale": scale, "noise": noise, "curve": curve}
