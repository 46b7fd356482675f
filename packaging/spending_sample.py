"""Generates the `spending` sample: a bank export in which every shop and payment is invented."""

import csv
import random
from datetime import date, timedelta
from pathlib import Path

FILE = Path(__file__).resolve().parents[1] / "resources" / "samples" / "spending.csv"
OWNERS = "ALDER BRAMBLE CORVID DUNLIN ELMWAY FENNEL GANNET HOLLIN JUNIPER KESTREL LARCH MARLIN"
PLACES = "NORTHGATE", "OLD TOWN", "RIVERSIDE", "HIGH ST", "WEST END", "HARBOUR", ""
# The usual amount, and the trades.
SPENDING = {
    "groceries": (32, "SUPERMARKET", "FOODS", "GROCER", "BAKERY", "FARM SHOP", "MINI MARKET"),
    "eating out": (19, "CAFE", "PIZZERIA", "NOODLE BAR", "COFFEE HOUSE", "BISTRO", "GRILL"),
    "transport": (24, "TAXIS", "RAIL TICKETS", "FUEL", "CAR PARK", "BUS PASS"),
    "bills": (68, "ENERGY", "WATER", "BROADBAND", "MOBILE", "INSURANCE"),
    "health": (27, "PHARMACY", "DENTAL CARE", "OPTICIANS", "CLINIC"),
    "leisure": (22, "CINEMA", "BOOKS", "GYM", "THEATRE", "GAMES"),
}


def spending(count: int = 600, seed: int = 0) -> list[list[str]]:
    draw = random.Random(seed)
    shops = [
        (f"{owner} {trade}", kind, usual)
        for kind, (usual, *trades) in SPENDING.items()
        for trade in trades
        for owner in draw.sample(OWNERS.split(), 3)
    ]
    # A store that sells everything keeps the task from being perfect.
    shops += [("OSPREY STORES", kind, SPENDING[kind][0]) for kind in ("groceries", "health")]
    rows = [["description", "amount", "category"]]
    for shop, kind, usual in draw.choices(shops, [draw.uniform(0.2, 2) for _ in shops], k=count):
        day = date(2024, 1, 1) + timedelta(draw.randrange(366))
        way = "DIRECT DEBIT" if kind == "bills" else draw.choice(["CARD", "POS", "CONTACTLESS"])
        words = shop, draw.choice(PLACES), way, f"{day:%d/%m}", f"REF {draw.randrange(10**6):06}"
        amount = usual * draw.lognormvariate(0, 0.6)
        rows.append([" ".join(filter(None, words)), f"{amount:.2f}", kind])
    return rows


if __name__ == "__main__":
    with FILE.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(spending())
