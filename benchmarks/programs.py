"""Popper's tasks and GILPS's recursive ones: sizes, fit in SWI-Prolog, and time beside Popper."""

import argparse
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from benchmarks.harness import INDUCTA, baseline, execute, expect, inducta, print_table

NOISY = "noisy-alzheimer_amine"
NOISY_CEILING = 132
# Popper's recorded program for this task does not fit; the smallest that does has this size.
CORRECTED_SIZES = {"trains1": 6}
POPPER_TIMEOUT = 40

# Any error, and any proof that does not end, fails the run.
RESCORE = """
:- dynamic pos/1, neg/1.
proves(Atom) :-
    call_with_inference_limit(once(Atom), 10000000, Outcome),
    (Outcome == inference_limit_exceeded -> throw(endless(Atom)) ; true).
rescore :-
    aggregate_all(count, (pos(Atom), \\+ proves(Atom) ; neg(Atom), proves(Atom)), Errors),
    writeln(Errors).
"""

DECLARATIONS = "modeh(_, _). modeb(_, _). modeb(_, _, _). set(_, _).\n"
FRESH_INPUTS = {
    "member": "forall(between(1, 30, N), (numlist(1, N, L), findall(X, mem(X, L), L)))",
    "fib": "findall(F, (between(10, 16, N), fib(N, F)), [55, 89, 144, 233, 377, 610, 987])",
    "qsort": "forall(permutation([1, 2, 2, 3, 5, 8], L), "
    "findall(S, qsort(L, S), [[1, 2, 2, 3, 5, 8]]))",
}


@dataclass(frozen=True)
class Result:
    """A learned program's size, its errors as SWI-Prolog counts them, and the whole run's time."""

    literals: int
    errors: int
    cpu_seconds: float


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The options of this suite."""
    parser.add_argument(
        "--popper",
        nargs=2,
        type=Path,
        metavar=("PYTHON", "POPPER_PY"),
        help="time Popper in this run, instead of using its recorded times",
    )


def check(corpus: Path) -> None:
    """Hold every program exact and as small as Popper's, and right on fresh inputs."""
    for peer in baseline(corpus, "popper"):
        task, ours = peer["task"], learn(corpus / "data" / "popper" / peer["task"])
        if task == NOISY:
            expect(ours.literals + ours.errors <= NOISY_CEILING, f"{task}: {ours}")
        else:
            expect(ours.errors == 0, f"{task}: {ours.errors} errors in SWI-Prolog")
            size = CORRECTED_SIZES.get(task, int(peer["program_size"]))
            expect(ours.literals <= size, f"{task}: {ours.literals} literals, against {size}")
    for name, goal in FRESH_INPUTS.items():
        task_file = corpus / "data" / "gilps" / f"{name}.pl"
        program = execute(INDUCTA, "learn", task_file).stdout
        swi_prolog([DECLARATIONS, task_file, program], goal)


def run(corpus: Path, options: argparse.Namespace) -> None:
    """Print our sizes, errors and times beside Popper's."""
    rows, ratios = [], []
    for peer in baseline(corpus, "popper"):
        folder = corpus / "data" / "popper" / peer["task"]
        ours, seconds = learn(folder), float(peer["cpu_seconds"])
        reached = next(map(float, re.findall(r"reached at ([\d.]+) s", peer["note"])), None)
        if options.popper:
            seconds, reached = time_popper(options.popper, folder)
        ratio = seconds / ours.cpu_seconds
        ratios += [] if peer["task"] == NOISY else [ratio]
        theirs = [int(peer["program_size"]), int(peer["fn"]) + int(peer["fp"]), seconds, reached]
        rows.append([peer["task"], ours.literals, ours.errors, ours.cpu_seconds, *theirs, ratio])
    timing = "Popper CPU s" if options.popper else "Popper CPU s (recorded)"
    headings = ["task", "literals", "errors", "CPU s", "Popper literals", "Popper errors", timing]
    print_table([*headings, "reached at s", "times faster"], rows)
    mean, least = geometric_mean(ratios), min(ratios)
    print(f"noise-free tasks: {mean:.1f} times faster in geometric mean, and at least {least:.1f}")


def learn(folder: Path) -> Result:
    """Learn from a folder, and score the printed program in SWI-Prolog."""
    with tempfile.TemporaryDirectory() as scratch:
        model = Path(scratch, "model.json")
        figures = inducta("learn", folder, "-o", model)
        program = execute(INDUCTA, "show", model).stdout
    errors = int(swi_prolog([RESCORE, folder / "bk.pl", folder / "exs.pl", program], "rescore"))
    claimed = round((1 - figures["train_accuracy"]) * sum(figures["classes"].values()))
    expect(errors == claimed, f"{folder.name}: {claimed} errors claimed, {errors} in SWI-Prolog")
    return Result(figures["literals"], errors, figures["cpu_seconds"])


def swi_prolog(sources: list[Path | str], goal: str) -> str:
    """What `goal` prints once the files and texts are loaded. It must succeed."""
    with tempfile.TemporaryDirectory() as scratch:
        loads = ["style_check(-discontiguous)"]
        for number, source in enumerate(sources):
            file = Path(scratch, f"{number}.pl")
            file.write_text(source.read_text() if isinstance(source, Path) else source)
            loads.append(f"consult('{file}')")
        goals = ["-g", ", ".join(loads), "-g", goal, "-g", "halt(0)"]
        return execute("swipl", "-q", "-f", "none", *goals).stdout


def time_popper(command: list[Path], folder: Path) -> tuple[float, float | None]:
    """Popper's CPU time, and the time stamp of the last better program in its log."""
    noisy = ["--noisy"] if folder.name == NOISY else []
    done = execute(*command, folder, "--timeout", POPPER_TIMEOUT, *noisy)
    stamps = re.findall(r"([\d.]+)s\W*New best hypothesis", done.stderr)
    return done.cpu_seconds, float(stamps[-1]) if stamps else None
