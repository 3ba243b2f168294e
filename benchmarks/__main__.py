"""Run a benchmark suite, or check the answers of all of them.

A suite is a module of this package with `check(corpus)`, which holds answers and never times. One
that prints figures also has `run(corpus, options)`, and may have `add_arguments(parser)`.
"""

import argparse
import importlib
import pkgutil
import sys
from pathlib import Path
from types import ModuleType

from benchmarks.harness import INDUCTA, CheckError

CORPUS_HELP = "the folder that holds data/, baselines/ and peers/"


def find_suites(wanted: list[str]) -> dict[str, ModuleType]:
    """Every suite, or the `wanted` one alone, since a child's peak memory includes ours."""
    names = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)])]
    names = [name for name in names if name in wanted] or names
    modules = {n: importlib.import_module(f"benchmarks.{n}") for n in names if n != "__main__"}
    return {name: module for name, module in modules.items() if hasattr(module, "check")}


def make_parser(suites: dict[str, ModuleType]) -> argparse.ArgumentParser:
    """A parser with a command for each suite that prints figures, and `check`."""
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    commands = parser.add_subparsers(dest="suite", required=True)
    check = commands.add_parser("check", help="check the answers of every suite, or of some")
    check.add_argument("corpus", type=Path, help=CORPUS_HELP)
    check.add_argument("--only", action="append", choices=sorted(suites))
    for name, suite in suites.items():
        if hasattr(suite, "run"):
            command = commands.add_parser(name, help=(suite.__doc__ or "").partition("\n")[0])
            command.add_argument("corpus", type=Path, help=CORPUS_HELP)
            if hasattr(suite, "add_arguments"):
                suite.add_arguments(command)
    return parser


def main() -> None:
    """Run what the command line names."""
    suites = find_suites(sys.argv[1:2])
    options = make_parser(suites).parse_args()
    corpus = options.corpus.resolve()
    if not (corpus / "data").is_dir():
        sys.exit(f"{options.corpus} has no data/ folder")
    if not INDUCTA.exists():
        sys.exit("build the command first: cargo build --release")
    try:
        if options.suite != "check":
            suites[options.suite].run(corpus, options)
            return
        for name in options.only or suites:
            suites[name].check(corpus)
            print(f"{name}: the answers hold", flush=True)
    except CheckError as failure:
        sys.exit(str(failure))


if __name__ == "__main__":
    main()
