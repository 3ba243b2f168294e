"""What every suite shares: running commands, reading baselines, and showing figures."""

import csv
import json
import os
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.figure import Figure

ROOT = Path(__file__).resolve().parent.parent
INDUCTA = ROOT / "target" / "release" / "inducta"


class CheckError(Exception):
    """An answer is wrong, or a command failed."""


@dataclass(frozen=True)
class Run:
    """A finished process, and what the whole of it cost."""

    stdout: str
    stderr: str
    cpu_seconds: float
    peak_megabytes: float


def execute(*command: object, folder: Path | None = None) -> Run:
    """Run a command in `folder`, and fail if it does."""
    words = [str(word) for word in command]
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
        process = subprocess.Popen(
            words, cwd=folder, stdin=subprocess.DEVNULL, stdout=out, stderr=err
        )
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        done = Run(out.read(), err.read(), usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
    expect(process.returncode == 0, f"{' '.join(words)} failed:\n{done.stderr}")
    return done


def inducta(*arguments: object) -> dict[str, Any]:
    """The JSON that the command prints, with the process's `cpu_seconds` and `peak_megabytes`."""
    done = execute(INDUCTA, *arguments, "--json")
    costs = {"cpu_seconds": done.cpu_seconds, "peak_megabytes": done.peak_megabytes}
    return {**json.loads(done.stdout), **costs}


def baseline(corpus: Path, name: str) -> list[dict[str, str]]:
    """The rows of the peers' recorded figures in `baselines/NAME.csv`."""
    with (corpus / "baselines" / f"{name}.csv").open(newline="") as file:
        return list(csv.DictReader(file))


def expect(condition: bool, failure: str) -> None:
    """Fail with a message unless `condition` holds."""
    if not condition:
        raise CheckError(failure)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table. A float gets four significant digits, and None a dash."""
    lines = [list(headings), *([_cell(value) for value in row] for row in rows)]
    widths = [max(3, *map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])])
    for first, *rest in lines:
        cells = (cell.rjust(width) for cell, width in zip(rest, widths[1:], strict=True))
        print("|", " | ".join([first.ljust(widths[0]), *cells]), "|")
    print(flush=True)


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.0f}" if abs(value) >= 1000 else f"{value:.4g}"
    return "-" if value is None else str(value)


def save_plot(figure: "Figure", name: str) -> None:
    """Write `docs/figures/NAME.svg`, small and the same for the same figures."""
    import matplotlib  # Only the suites that plot need it installed.

    path = ROOT / "docs" / "figures" / f"{name}.svg"
    path.parent.mkdir(parents=True, exist_ok=True)
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": name}):
        figure.savefig(path, bbox_inches="tight", metadata={"Date": None})
    print(f"wrote {path.relative_to(ROOT)}")
