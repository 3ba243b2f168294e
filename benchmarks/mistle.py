"""Mistle: the paper's three experiments, the large item lists, and formulas beside SBVA."""

import argparse
import csv
import random
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from operator import and_, or_
from pathlib import Path
from statistics import mean, pstdev
from typing import Any

from benchmarks import equivalence
from benchmarks.harness import (
    INDUCTA,
    baseline,
    execute,
    expect,
    inducta,
    print_table,
    save_plot,
)

EXPERIMENTS = ["recovery", "compression", "classification", "large", "formulas"]
MISTLE = ["--method", "mistle"]
PLANTED_THEORIES = 100


@dataclass(frozen=True)
class Setting:
    """How data is drawn from a planted theory. The defaults are the paper's."""

    examples: int = 400
    missing: float = 0.1
    variables: int = 14


# The mean accuracy in the authors' result files, as each parameter is varied alone.
PUBLISHED_RECOVERY: dict[str, dict[Any, float]] = {
    "examples": {100: 0.926, 200: 0.957, 300: 0.969, 400: 0.976, 500: 0.984},
    "missing": {0.0: 0.982, 0.1: 0.976, 0.2: 0.973, 0.3: 0.977, 0.4: 0.971, 0.5: 0.960},
    "variables": {4: 1.0, 8: 0.993, 12: 0.978, 14: 0.976, 16: 0.975},
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The suite's own options."""
    parser.add_argument("--experiment", choices=EXPERIMENTS, help="run only this one")
    parser.add_argument("--sbva", type=Path, help="an SBVA executable, to time in the same run")


def run(corpus: Path, options: argparse.Namespace) -> None:
    """Print the figures of one experiment, or of all."""
    experiments: dict[str, Callable[[], None]] = {
        "recovery": recovery,
        "compression": lambda: compression(corpus),
        "classification": lambda: classification(corpus),
        "large": lambda: large(corpus),
        "formulas": lambda: formulas(corpus, options.sbva),
    }
    for name in [options.experiment] if options.experiment else EXPERIMENTS:
        experiments[name]()


def check(corpus: Path) -> None:
    """Hold compression, accuracy and recovery above their floors, and formulas exact."""
    game = inducta("learn", item_lists(corpus, "ticTacToe"), *MISTLE)
    found = (game["rules"], game["conditions"], game["train_accuracy"])
    expect(found == (8, 24, 1.0), f"ticTacToe: rules, conditions and accuracy are {found}")
    floors: list[tuple[str, list[str], str, float]] = [
        ("learn", [], "compression", 0.84),
        ("learn", ["--distinct"], "compression", 0.905),
        ("learn", ["--lossless"], "compression", 0.63),
        ("cv", [], "accuracy", 0.845),
    ]
    for command, flags, key, floor in floors:
        value = mean(column(on_every_set(corpus, command, *flags), key))
        expect(value >= floor, f"{command} {flags}: mean {key} is {value:.4f}, below {floor}")
    recovered = mean(recover(Setting()))
    expect(recovered >= 0.985, f"planted theories are recovered with accuracy {recovered:.4f}")
    for peer in recorded(corpus, "sbva"):
        after = compress_exactly(corpus / "data" / "cnf" / peer["dataset"])["literals_after"]
        expect(after <= int(peer["literals"]), f"{peer['dataset']}: more literals than SBVA")


def item_lists(corpus: Path, name: str) -> Path:
    """The file of one set."""
    return corpus / "data" / "itemsets" / f"{name}.dat"


def published(corpus: Path) -> list[dict[str, str]]:
    """The paper's Table 3, a row for each of its 17 sets."""
    return [row for row in baseline(corpus, "mistle-published") if row["dataset"] != "mean"]


def recorded(corpus: Path, system: str) -> list[dict[str, str]]:
    """A peer's recorded compression, at the paper's support thresholds where it needs any."""
    rows = baseline(corpus, "mistle-compression")
    return [row for row in rows if row["system"] == system and row["is_printed_support"] != "0"]


def on_every_set(corpus: Path, command: str, *flags: str) -> list[dict[str, Any]]:
    """The command's figures on each of the paper's sets."""
    files = (item_lists(corpus, row["dataset"]) for row in published(corpus))
    return [inducta(command, file, *MISTLE, *flags) for file in files]


def column(rows: Sequence[Mapping[str, Any]], key: str, scale: float = 1) -> list[float]:
    """One figure of every row."""
    return [float(row[key]) * scale for row in rows]


def compare(names: list[str], series: dict[str, list[float]], measure: str, plot: str) -> None:
    """Print and plot some series of fractions, each with a value for every name."""
    from matplotlib.figure import Figure  # `check` runs without it.

    names = [*names, "mean"]
    series = {label: [*values, mean(values)] for label, values in series.items()}
    cells = ([f"{value:.3f}" for value in values] for values in series.values())
    print_table([measure, *series], zip(names, *cells, strict=True))
    figure = Figure(figsize=(8, 3))
    axes = figure.subplots()
    for (label, values), marker in zip(series.items(), "osD^v+x", strict=False):
        axes.plot(names, values, marker, label=label, fillstyle="none")
    axes.set_ylabel(measure)
    axes.tick_params(axis="x", labelrotation=90)
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    save_plot(figure, plot)


def recovery() -> None:
    """Experiment 1: agreement with a planted theory, over all complete interpretations."""
    from matplotlib.figure import Figure  # `check` runs without it.

    figure = Figure(figsize=(8, 2.4))
    results: dict[Setting, list[float]] = {}
    rows = []
    panels = figure.subplots(1, 3, sharey=True)
    for axes, (parameter, theirs) in zip(panels, PUBLISHED_RECOVERY.items(), strict=True):
        settings = [replace(Setting(), **{parameter: value}) for value in theirs]
        results |= {setting: recover(setting) for setting in settings if setting not in results}
        means = [mean(results[setting]) for setting in settings]
        spreads = [pstdev(results[setting]) for setting in settings]
        labels = [f"{parameter} = {value}" for value in theirs]
        rows += list(zip(labels, means, spreads, theirs.values(), strict=True))
        axes.errorbar(list(theirs), means, spreads, marker="o", label="inducta")
        axes.plot(list(theirs), list(theirs.values()), "s--", label="original")
        axes.set_xlabel(parameter)
    panels[0].set_ylabel("accuracy")
    panels[0].legend(frameon=False)
    print_table(["setting", "accuracy", "deviation", "original"], rows)
    save_plot(figure, "mistle-recovery")


def recover(setting: Setting) -> list[float]:
    """The accuracy of every run. A set of interpretations is an integer, with a bit for each."""
    generator = random.Random(repr(setting))
    count = 1 << setting.variables
    worlds = [[world >> v & 1 for v in range(setting.variables)] for world in range(count)]
    true = [int("".join(map(str, values))[::-1], 2) for values in zip(*worlds, strict=True)]
    where = [(mask ^ ((1 << count) - 1), mask) for mask in true]
    names = [f"x{variable}" for variable in range(setting.variables)]
    accuracies = []
    with tempfile.TemporaryDirectory() as folder:
        data, every, model = (Path(folder, name) for name in ["data.csv", "all.csv", "m.json"])
        write_csv(every, [names, *worlds])
        for _ in range(PLANTED_THEORIES):
            models = plant(generator, where)
            rows = [draw(generator, where, models, setting) for _ in range(setting.examples)]
            if len({row[-1] for row in rows}) == 1:  # Nothing to learn, but the run counts.
                predicted = [rows[0][-1]] * count
            else:
                write_csv(data, [[*names, "class"], *rows])
                inducta("learn", data, *MISTLE, "-o", model)
                lines = execute(INDUCTA, "predict", model, every).stdout.splitlines()
                predicted = [row["prediction"] for row in csv.DictReader(lines)]
            covered = int("".join("01"[label == "pos"] for label in reversed(predicted)), 2)
            accuracies.append(1 - (covered ^ models).bit_count() / count)
    return accuracies


def plant(generator: random.Random, where: list[tuple[int, int]]) -> int:
    """The models of a random satisfiable theory, as large as the original's are."""
    while True:
        lengths = [
            generator.randrange(1, len(where))
            for _ in range(generator.randrange(2, min(10, len(where))))
        ]
        clauses = (map(generator.choice, generator.sample(where, length)) for length in lengths)
        if models := reduce(and_, (reduce(or_, clause) for clause in clauses)):
            return models


def draw(
    generator: random.Random, where: list[tuple[int, int]], models: int, setting: Setting
) -> list[str]:
    """A row with blanks, labelled by whether one of `models` completes it."""
    cells = []
    for masks in where:
        value = generator.randrange(2)
        known = generator.random() >= setting.missing
        cells.append(str(value) if known else "")
        models &= masks[value] if known else models
    return [*cells, "pos" if models else "neg"]


def write_csv(path: Path, rows: Sequence[Sequence[object]]) -> None:
    """Write a table."""
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(rows)


def compression(corpus: Path) -> None:
    """Experiment 2: the bits saved on each set."""
    flags = {"lossy": [], "distinct": ["--distinct"], "lossless": ["--lossless"]}
    ours = {mode: on_every_set(corpus, "learn", *words) for mode, words in flags.items()}
    lossy, lossless, slim = (
        recorded(corpus, system) for system in ["mistle_lossy", "mistle_lossless", "slim"]
    )
    series = {
        "lossy": column(ours["lossy"], "compression"),
        "original": column(lossy, "strict_compression_pct", 0.01),
        "distinct": column(ours["distinct"], "compression"),
        "original distinct": column(lossy, "compression_pct", 0.01),
        "lossless": column(ours["lossless"], "compression"),
        "original lossless": [both_classes_paid(row) for row in lossless],
    }
    compare([row["dataset"] for row in lossy], series, "compression", "mistle-compression")
    times: list[tuple[str, float, float | None]] = [
        (mode, sum(column(runs, "fit_cpu_seconds")), sum(column(runs, "cpu_seconds")))
        for mode, runs in ours.items()
    ]
    peers = {"original lossy": lossy, "original lossless": lossless, "SLIM": slim}
    times += [(f"{n} (recorded)", sum(column(r, "cpu_s")), None) for n, r in peers.items()]
    print_table(["all 17 sets", "learning CPU s", "process CPU s"], times)


def both_classes_paid(row: dict[str, str]) -> float:
    """The original's lossless figure, with a class that gave no theory charged as its rows.

    The strict figure pays for both classes but divides by the distinct rows alone.
    """
    if row["status"] == "ok":
        return float(row["compression_pct"]) / 100
    distinct = 1 - float(row["dedup_only_compression_pct"]) / 100
    return 1 - (1 - float(row["strict_compression_pct"]) / 100) * distinct


def classification(corpus: Path) -> None:
    """Experiment 3: accuracy over ten stratified folds."""
    paper = published(corpus)
    series = {
        "lossy": column(on_every_set(corpus, "cv"), "accuracy"),
        "published lossy": column(paper, "accuracy_mistle_lossy", 0.01),
        "lossless": column(on_every_set(corpus, "cv", "--lossless"), "accuracy"),
        "published lossless": column(paper, "accuracy_mistle_lossless", 0.01),
        "published KRIMP": column(paper, "accuracy_krimp", 0.01),
    }
    compare([row["dataset"] for row in paper], series, "accuracy", "mistle-classification")


def large(corpus: Path) -> None:
    """The three sets that the paper leaves out."""
    keys = ["compression", "train_accuracy", "rules", "cpu_seconds", "peak_megabytes"]
    rows = []
    for name in ["adult", "mushroom", "nursery"]:
        for flags in [[], ["--lossless"]]:
            figures = inducta("learn", item_lists(corpus, name), *MISTLE, *flags)
            rows.append([" ".join([name, *flags]), *(figures[key] for key in keys)])
    print_table(["set", "compression", "training accuracy", "rules", "CPU s", "MB"], rows)


def compress_exactly(file: Path) -> dict[str, Any]:
    """The figures of `compress`, once its output is shown to say what its input does."""
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "short.cnf")
        figures = inducta("compress", file, "-o", output)
        before, after = equivalence.read(file), equivalence.read(output)
    expect(after.literals == figures["literals_after"], f"{file.name}: the count is wrong")
    difference = equivalence.difference(before, after)
    expect(difference is None, f"{file.name}: {difference}")
    return figures


def formulas(corpus: Path, sbva: Path | None) -> None:
    """Literals removed from SAT competition formulas. Times are of whole processes."""
    rows = []
    for peer in recorded(corpus, "sbva"):
        file = corpus / "data" / "cnf" / peer["dataset"]
        ours = compress_exactly(file)
        literals, seconds = int(peer["literals"]), float(peer["cpu_s"])
        if sbva:
            with tempfile.TemporaryDirectory() as folder:
                output = Path(folder, "short.cnf")
                seconds = execute(sbva.resolve(), "-i", file, "-o", output).cpu_seconds
                literals = equivalence.read(output).literals
        before, after = ours["literals_before"], ours["literals_after"]
        removed = (1 - after / before, 1 - literals / before)
        rows.append([file.stem, before, after, literals, *removed, ours["cpu_seconds"], seconds])
    *_, removed_by_us, removed_by_peer, our_times, peer_times = zip(*rows, strict=True)
    totals = [mean(removed_by_us), mean(removed_by_peer), sum(our_times), sum(peer_times)]
    timing = "SBVA CPU s" if sbva else "SBVA CPU s (recorded)"
    headings = ["formula", "literals", "left", "SBVA left", "removed", "SBVA removed", "CPU s"]
    print_table([*headings, timing], [*rows, ["mean; total time", None, None, None, *totals]])
