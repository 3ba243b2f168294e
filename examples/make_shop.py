"""Write shop.sqlite: invented customers with their orders and tickets, and whether they left.

Who leaves follows CHURN, with a few labels flipped. The newest customers have no label yet.
"""

import contextlib
import datetime
import random
import sqlite3
from pathlib import Path

SCHEMA = """
CREATE TABLE regions (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE customers (
    id INTEGER PRIMARY KEY, email TEXT, region_id INTEGER REFERENCES regions,
    referred_by INTEGER REFERENCES customers, plan TEXT, age INTEGER, churned TEXT);
CREATE TABLE products (id INTEGER PRIMARY KEY, category TEXT, price REAL);
CREATE TABLE orders (
    id INTEGER PRIMARY KEY, customer_id INTEGER NOT NULL REFERENCES customers,
    placed DATE, status TEXT, amount REAL);
CREATE TABLE order_items (
    order_id INTEGER REFERENCES orders, product_id INTEGER REFERENCES products, quantity INTEGER,
    PRIMARY KEY (order_id, product_id)) WITHOUT ROWID;
CREATE TABLE tickets (
    id INTEGER PRIMARY KEY, customer_id INTEGER NOT NULL REFERENCES customers,
    topic TEXT, days_open INTEGER);
CREATE INDEX orders_by_customer ON orders (customer_id);
CREATE INDEX tickets_by_customer ON tickets (customer_id);
"""

CHURN = """
CASE WHEN EXISTS (SELECT 1 FROM orders o
                  WHERE o.customer_id = c.id AND status = 'returned' AND amount > 150)
       OR plan = 'basic' AND (SELECT COUNT(*) FROM tickets t WHERE t.customer_id = c.id) >= 2
     THEN 'yes' ELSE 'no' END
"""

REGIONS = ["north", "east", "south", "west", "islands"]
CATEGORIES = ["books", "garden", "kitchen", "music", "sport", "toys"]
STATUSES = ["delivered"] * 7 + ["returned"] * 2 + ["cancelled"]
TOPICS = ["billing", "delivery", "login"]
PRODUCTS = 60


def fill(database: sqlite3.Connection, customers: int, rng: random.Random) -> None:
    """Create the tables, with about 4 orders, 6 items and 1 ticket for each customer."""

    def add(table: str, *row: object) -> int | None:
        slots = ", ".join("?" * len(row))
        return database.execute(f"INSERT INTO {table} VALUES ({slots})", row).lastrowid

    def sometimes(value: object) -> object:
        return None if rng.random() < 0.1 else value

    database.executescript(SCHEMA)
    for name in REGIONS:
        add("regions", None, name)
    for _ in range(PRODUCTS):
        add("products", None, rng.choice(CATEGORIES), round(rng.uniform(3, 90), 2))
    for number in range(1, customers + 1):
        email, region = f"customer{number}@example.com", sometimes(rng.randint(1, len(REGIONS)))
        friend = rng.randrange(1, number) if number > 1 and rng.random() < 0.5 else None
        plan, age = rng.choice(["basic", "plus", "premium"]), sometimes(rng.randint(18, 80))
        add("customers", number, email, region, friend, plan, age, None)
        for _ in range(rng.randint(0, 8)):
            day = datetime.date(2023, 1, 1) + datetime.timedelta(rng.randrange(730))
            amount = round(rng.uniform(5, 250), 2)
            order = add("orders", None, number, day.isoformat(), rng.choice(STATUSES), amount)
            for product in rng.sample(range(1, PRODUCTS + 1), rng.randint(1, 2)):
                add("order_items", order, product, rng.randint(1, 5))
        for _ in range(rng.choice([0, 0, 1, 1, 2, 3])):
            add("tickets", None, number, rng.choice(TOPICS), sometimes(rng.randint(0, 30)))


def label(database: sqlite3.Connection, concept: str, noise: float, rng: random.Random) -> None:
    """Label each customer `c` by an SQL expression, and give a share of them another class."""
    labels = database.execute(f"SELECT {concept}, id FROM customers c").fetchall()
    classes = sorted({name for name, _ in labels})
    for name, number in labels:
        others = [other for other in classes if other != name]
        given = rng.choice(others) if rng.random() < noise else name
        database.execute("UPDATE customers SET churned = ? WHERE id = ?", (given, number))
    database.commit()


def main() -> None:
    """Write the file beside this one."""
    path, rng = Path(__file__).with_name("shop.sqlite"), random.Random(1)
    path.unlink(missing_ok=True)
    with contextlib.closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA page_size = 1024")
        fill(database, 400, rng)
        label(database, CHURN, 0.02, rng)
        database.executescript("UPDATE customers SET churned = NULL WHERE id > 395; VACUUM")


if __name__ == "__main__":
    main()
