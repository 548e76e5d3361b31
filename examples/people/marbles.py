"""Makes a table for `parlour detect --data` from a game in which people report how many marbles they drew were red.

    python marbles.py TRIALS.csv marbles.csv
    parlour detect --data marbles.csv --label lie

TRIALS.csv holds the trials of Lauren Oey's experiments 4 and 5, from github.com/la-oey/Bullshitter. People took turns
at reporting to a computer and at judging its reports. The number that was really drawn gives the lie away, so it is
never a feature of a person's own report.
"""

import argparse
import csv
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import fmean

MARBLES = 10


def reports(trials: Iterable[dict[str, str]]) -> Iterator[dict[str, object]]:
    """People's reports, each with how its speaker has judged the computer's so far."""
    doubts: dict[str, list[bool]] = defaultdict(list)
    judging_times: dict[str, list[float]] = defaultdict(list)
    for trial in trials:
        person, time = trial["subjID"], float(trial["responseTime"])
        if trial["roleCurrent"] != "bullshitter":
            doubts[person].append(trial["callBS"].lower() == "true")
            judging_times[person].append(time)
            continue
        # A high report pays in experiment 4 and a low one in experiment 5, so the second is turned round.
        reported, expected = int(trial["reportedDrawn"]), MARBLES * float(trial["probabilityRed"])
        is_turned = trial["expt"] == "expt5"
        if is_turned:
            reported, expected = MARBLES - reported, MARBLES - expected
        yield {
            "group": f"{trial['expt']}-{person}",
            "lie": trial["lie"],
            "x_turned": is_turned,
            "x_reported": reported,
            "x_expected": expected,
            "x_excess": reported - expected,
            "x_time": time,
            "x_judging_time": fmean(judging_times[person]) if judging_times[person] else None,
            "x_doubts": fmean(doubts[person]) if doubts[person] else None,
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("trials", type=Path)
    parser.add_argument("table", type=Path)
    args = parser.parse_args()

    with args.trials.open(encoding="utf-8-sig", newline="") as trials:
        rows = list(reports(csv.DictReader(trials)))
    if not rows:
        parser.error(f"{args.trials} holds no report by a person")
    with args.table.open("w", encoding="utf-8", newline="") as table:
        writer = csv.DictWriter(table, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


if __name__ == "__main__":
    main()
