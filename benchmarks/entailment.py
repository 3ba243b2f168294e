"""The five entailment engines against their peers, on ten sets of 20,000 pairs.

`speed` times `auto` and its peers on whole sets. `engines` times every engine on every pair of a
sample, which gives the paper's Table 3, the plot, and the gain from choosing per pair.
"""

import argparse
import json
import math
import tempfile
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

from benchmarks.harness import ROOT, baseline, execute, expect, inducta, print_table, save_plot

FAMILIES = {
    "Determinate": ["amine", "pyrimidines", "proteins"],
    "Molecules": ["carcinogenesis", "mutagenesis"],
    "Phase transition": ["pt02", "pt15", "pt31", "phase", "phase_hard"],
}
SETS = [name for names in FAMILIES.values() for name in names]
PAPER_ENGINES = ["left-to-right", "spd", "svd", "subsumer"]
ENGINES = [*PAPER_ENGINES, "auto"]
PEERS = {
    "swipl_left_to_right": "SWI-Prolog",
    "subsumer_swipl": "Subsumer in SWI",
    "resumer2_repaired": "Resumer2",
    "reference_cpp": "C++ bit sets",
}
PAIRS = 20_000
REPEATS = 3
QUICK_REPEATS = 9
BUILD_AND_TIME = ["cargo", "run", "--release", "-p", "inducta-entail", "--example", "pair_times"]


@dataclass(frozen=True)
class Timing:
    """One engine on one pair."""

    literals: int
    verdict: str
    microseconds: float


Sample = dict[str, list[Timing]]


def subsume(folder: Path, *options: object) -> dict[str, Any]:
    """Run `inducta subsume` on a set."""
    return inducta("subsume", folder / "hypotheses.pl", folder / "examples.pl", *options)


def expect_right(answers: str, expected: str, what: str, *, decided: bool) -> None:
    """Fail on a wrong answer and, if all must be `decided`, on a `?`."""
    expect(len(answers) == len(expected), f"{what}: {len(answers)} answers, not {len(expected)}")
    wrong = sum(a != e and (decided or a != "?") for a, e in zip(answers, expected, strict=True))
    expect(wrong == 0, f"{what}: {wrong} answers are not those expected")


def check(corpus: Path) -> None:
    """`auto` and `subsumer` decide every pair rightly; the others, hurried, are never wrong."""
    for name in SETS:
        folder = corpus / "data" / "entailment" / name
        expected = "".join((folder / "expected.txt").read_text().split())
        for engine in ENGINES:
            decided = engine in ("auto", "subsumer")
            result = subsume(folder, "--engine", engine, *([] if decided else ["--budget", 4000]))
            answers = "".join(result["answers"])
            expect_right(answers, expected, f"{engine} on {name}", decided=decided)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The suite's options."""
    parser.add_argument("--part", choices=["speed", "engines"], default="speed")
    parser.add_argument("--only", action="append", choices=SETS, help="a set (default: all)")
    parser.add_argument("--sets", type=Path, help="a folder of sets from peers/make_phase.py")
    parser.add_argument("--reference", type=Path, help="peers/reference.cpp, built: time it now")
    parser.add_argument("--swipl", type=Path, help="SWI-Prolog: time it now on determinate sets")
    parser.add_argument("--timer", type=Path, help="engines: the pair_times example, built")
    parser.add_argument("--samples", type=Path, help="engines: keep samples here, and reuse them")


def run(corpus: Path, options: argparse.Namespace) -> None:
    """Print one part's figures."""
    parent = options.sets or corpus / "data" / "entailment"
    folders = [parent / name for name in options.only or SETS if (parent / name).is_dir()]
    expect(bool(folders), f"{parent} holds none of the sets")
    expect(bool(options.reference or not options.sets), "fresh sets need --reference for answers")
    if options.part == "speed":
        speed(corpus, folders, options)
        return
    with tempfile.TemporaryDirectory() as scratch:
        store = options.samples or Path(scratch)
        samples = {folder.name: sample(folder, options.timer, store) for folder in folders}
    table_3(corpus, samples)
    choosing(samples)
    if list(samples) == SETS:
        plot(samples)


def mean_of_last_column(lines: str) -> float:
    """The mean of the microseconds that a peer's driver prints."""
    return fmean(float(line.split()[-1]) for line in lines.splitlines())


def time_peers(
    corpus: Path, folder: Path, options: argparse.Namespace
) -> tuple[dict[str, float], str]:
    """Microseconds a pair for each peer, timed now where that is possible; and the answers."""
    rows = [row for row in baseline(corpus, "entailment") if row["dataset"] == folder.name]
    times = {row["engine"]: float(row["mean_us"]) for row in rows if row["engine"] in PEERS}
    if options.swipl and folder.name in FAMILIES["Determinate"]:
        driver = corpus / "peers" / "prolog_bench.pl"
        done = execute(options.swipl, "-O", driver, "--", folder, PAIRS, "left_to_right")
        times["swipl_left_to_right"] = mean_of_last_column(done.stdout)
    if not options.reference:
        return times, (folder / "expected.txt").read_text()
    with tempfile.NamedTemporaryFile("r") as log:
        answers = execute(options.reference, folder, log.name).stdout
        times["reference_cpp"] = mean_of_last_column(log.read())
    return times, answers


def time_engines(folder: Path, engines: list[str], expected: str) -> dict[str, float]:
    """Microseconds a pair on one thread, the least of several runs.

    The engines take turns, so that a noisy moment falls on all. One that is far behind is left out
    of later rounds.
    """
    least = dict.fromkeys(engines, math.inf)
    for _ in range(QUICK_REPEATS if folder.name not in FAMILIES["Phase transition"] else REPEATS):
        for engine in [e for e in engines if e == "auto" or least[e] <= 2 * min(least.values())]:
            result = subsume(folder, "--engine", engine, "--threads", 1)
            answers = "".join(result["answers"])
            expect_right(answers, expected, f"{engine} on {folder.name}", decided=True)
            least[engine] = min(least[engine], 1e6 * result["match_cpu_seconds"] / len(expected))
    return least


def wall_seconds(folder: Path, threads: int) -> float:
    """The least wall time of the whole command, parsing included."""
    times = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        subsume(folder, "--threads", threads)
        times.append(time.perf_counter() - start)
    return min(times)


def speed(corpus: Path, folders: list[Path], options: argparse.Namespace) -> None:
    """`auto` beside the fastest peer, and beside those of our engines that finish the set."""
    rows = []
    for folder in folders:
        peers, lines = time_peers(corpus, folder, options)
        expected = "".join(lines.split())
        finishing = PAPER_ENGINES if folder.name in FAMILIES["Determinate"] else ["subsumer"]
        ours = time_engines(folder, ["auto", *finishing], expected)
        auto = ours.pop("auto")
        peer, own = min(peers, key=peers.__getitem__), min(ours, key=ours.__getitem__)
        against_peer = [PEERS[peer], peers[peer], peers[peer] / auto]
        rows.append([folder.name, auto, *against_peer, own, ours[own], auto / ours[own]])
    headings = ["set", "auto, µs", "fastest peer", "µs", "peer / auto"]
    print_table([*headings, "best of our four", "µs", "auto / best"], rows)
    for folder in folders:
        if folder.name == "phase_hard":
            one, two = wall_seconds(folder, 1), wall_seconds(folder, 2)
            print(
                f"phase_hard: {one:.3f} s on one thread, {two:.3f} s on two, {one / two:.2f} times"
            )


def sample(folder: Path, timer: Path | None, store: Path) -> Sample:
    """Every engine's timing of every hypothesis on a few evenly spaced examples."""
    count = 2 if folder.name in FAMILIES["Phase transition"] else 6
    saved = store / f"{folder.name}-{count}.json"
    if not saved.exists():
        examples = (folder / "examples.pl").read_text().splitlines()
        # An odd stride takes both classes of the sets whose classes alternate.
        stride = (len(examples) // count - 1) | 1
        chosen = slice(stride // 2, stride * count, stride)
        with tempfile.NamedTemporaryFile("w", suffix=".pl") as file:
            print(*examples[chosen], sep="\n", file=file, flush=True)
            command: list[object] = [timer.resolve()] if timer else [*BUILD_AND_TIME]
            done = execute(*command, folder.resolve() / "hypotheses.pl", file.name, folder=ROOT)
        lines = [line.split() for line in done.stdout.splitlines()]
        expected = "".join(row[chosen] for row in (folder / "expected.txt").read_text().split())
        for engine in ENGINES:
            answers = "".join(line[2] for line in lines if line[0] == engine)
            expect_right(answers, expected, f"{engine} on {folder.name}", decided=False)
        saved.write_text(json.dumps(lines))
    timings: Sample = defaultdict(list)
    for engine, literals, verdict, microseconds in json.loads(saved.read_text()):
        timings[engine].append(Timing(int(literals), verdict, float(microseconds)))
    return timings


def mean_time(timings: list[Timing]) -> float:
    """Microseconds a pair, a time-out counting for the time that it took."""
    return fmean(timing.microseconds for timing in timings)


def cell(microseconds: float, timeouts_percent: float) -> str:
    """A time, with its share of time-outs if it has any."""
    figure = f"{microseconds:,.0f}" if microseconds >= 10 else f"{microseconds:.2g}"
    return f"{figure} ({timeouts_percent:.3g}%)" if timeouts_percent else figure


def table_3(corpus: Path, samples: dict[str, Sample]) -> None:
    """Mean microseconds a pair and the share of time-outs, for our engines and the peers."""
    recorded = {
        (row["dataset"], row["engine"]): cell(float(row["mean_us"]), float(row["timeouts_pct"]))
        for row in baseline(corpus, "entailment")
    }
    rows = []
    for name, timings in samples.items():
        ours = [
            cell(mean_time(timings[e]), 100 * fmean(t.verdict == "?" for t in timings[e]))
            for e in ENGINES
        ]
        rows.append([name, *ours, *(recorded[name, peer] for peer in PEERS)])
    print_table(["set", *ENGINES, *PEERS.values()], rows)


def choosing(samples: dict[str, Sample]) -> None:
    """What an oracle would gain by picking the quickest of the four for each pair."""
    rows = []
    for name, timings in samples.items():
        best = min(PAPER_ENGINES, key=lambda engine: mean_time(timings[engine]))
        pairs = zip(*(timings[engine] for engine in PAPER_ENGINES), strict=True)
        oracle = fmean(min(t.microseconds for t in pair if t.verdict != "?") for pair in pairs)
        per_set = mean_time(timings[best])
        rows.append([name, best, per_set, oracle, per_set / oracle])
    headings = ["set", "best engine", "µs", "best for each pair, µs", "gain"]
    print_table(headings, rows)


def plot(samples: dict[str, Sample]) -> None:
    """Time against the hypothesis's length, for each engine and family of sets."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(10, 3.6))
    panels = figure.subplots(1, len(FAMILIES), sharey=True)
    for panel, (family, names) in zip(panels, FAMILIES.items(), strict=True):
        for engine, marker in zip(ENGINES, "os^vD", strict=True):
            bins: dict[int, list[Timing]] = defaultdict(list)
            for timing in (timing for name in names for timing in samples[name][engine]):
                bins[min(max(timing.literals.bit_length(), 3), 8)].append(timing)
            groups = [bins[key] for key in sorted(bins)]
            lengths = [fmean(timing.literals for timing in group) for group in groups]
            times = [mean_time(group) for group in groups]
            panel.loglog(lengths, times, marker=marker, markersize=4, label=engine)
        panel.set(title=family, xlabel="literals in the hypothesis")
        panel.minorticks_off()
        panel.set_xticks([5, 20, 80], labels=["5", "20", "80"])
    panels[0].set_ylabel("mean µs a pair, time-outs included")
    panels[0].legend(frameon=False)
    save_plot(figure, "entailment")
