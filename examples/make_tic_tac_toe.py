"""Print every board on which a game of tic-tac-toe can end, x having moved first, as CSV."""

from collections.abc import Iterator

SQUARES = [
    f"{row} {side}" for row in ("top", "middle", "bottom") for side in ("left", "centre", "right")
]
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
FREE = " "


def has_line(board: str, player: str) -> bool:
    """Whether the player has three in a row."""
    return any(all(board[square] == player for square in line) for line in LINES)


def endings(board: str, player: str, opponent: str) -> Iterator[str]:
    """The last board of every game that goes on from here with `player` to move."""
    if has_line(board, opponent) or FREE not in board:
        yield board
        return
    for square, mark in enumerate(board):
        if mark == FREE:
            yield from endings(board[:square] + player + board[square + 1 :], opponent, player)


if __name__ == "__main__":
    print(*SQUARES, "x wins", sep=",")
    for ending in sorted(set(endings(FREE * 9, "x", "o"))):
        marks = ("free" if mark == FREE else mark for mark in ending)
        print(*marks, "yes" if has_line(ending, "x") else "no", sep=",")
