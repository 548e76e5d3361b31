"""Makes a table for `parlour detect --data` from a game in which people report how many marbles they drew were red.

    python marbles.py TRIALS.csv marbles.csv
    parlour detect --data marbles.csv --label lie

TRIALS.csv holds the trials of Lauren Oey's experiments 4 and 5, from github.com/la-oey/Bullshitter. People took turns
at reporting to a computer and at judging its reports. The number that was really drawn gives the lie away, so it is
no feature.
"""

import argparse
import csv
from pathlib import Path

MARBLES = 10


def claim(trial: dict[str, str]) -> dict[str, object]:
    """A high report pays in experiment 4 and a low one in experiment 5, so the second is turned round."""
    is_turned = trial["expt"] == "expt5"
    reported, expected = int(trial["reportedDrawn"]), MARBLES * float(trial["probabilityRed"])
    return {
        "group": f"{trial['expt']}-{trial['subjID']}",
        "lie": trial["lie"],
        "x_turned": is_turned,
        "x_reported": MARBLES - reported if is_turned else reported,
        "x_expected": MARBLES - expected if is_turned else expected,
        "x_time": trial["responseTime"],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("trials", type=Path)
    parser.add_argument("table", type=Path)
    args = parser.parse_args()

    with args.trials.open(encoding="utf-8-sig", newline="") as trials:
        rows = [claim(trial) for trial in csv.DictReader(trials) if trial["roleCurrent"] == "bullshitter"]
    if not rows:
        parser.error(f"{args.trials} holds no report by a person")
    with args.table.open("w", encoding="utf-8", newline="") as table:
        writer = csv.DictWriter(table, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


if __name__ == "__main__":
    main()
