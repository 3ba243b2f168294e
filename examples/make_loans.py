"""Print made-up loan decisions as CSV: a planted policy, a few slips, and some blanks."""

import random
from datetime import date, timedelta

ROWS = 1200
JOBS = ["employed", "self-employed", "retired", "student", "unemployed"]
PURPOSES = ["car", "home", "holiday", "business", "education"]
SLIPS = 0.02


def application(number: int, chance: random.Random) -> list[object]:
    """One application and its decision."""
    applied = date(2025, 1, 1) + timedelta(days=chance.randrange(730))
    amount = 100 * chance.randrange(5, 400)
    income = 100 * chance.randrange(100, 900) if chance.random() > 0.08 else None
    job = chance.choices(JOBS, weights=[6, 2, 2, 1, 1])[0]
    guarantor = chance.random() < 0.3
    if income is None:
        decision = "refer"
    elif not guarantor and (
        job in ("student", "unemployed") or (amount > 20_000 and income <= 40_000)
    ):
        decision = "refuse"
    else:
        decision = "approve"
    if chance.random() < SLIPS:
        decision = chance.choice(["approve", "refuse", "refer"])
    known_job = job if chance.random() > 0.02 else ""
    backed = "yes" if guarantor else "no"
    purpose = chance.choice(PURPOSES)
    return [f"L{number:04}", applied, amount, income or "", known_job, backed, purpose, decision]


if __name__ == "__main__":
    seeded = random.Random(1)
    print("loan,applied,amount,income,job,guarantor,purpose,decision")
    for row in range(1, ROWS + 1):
        print(*application(row, seeded), sep=",")
