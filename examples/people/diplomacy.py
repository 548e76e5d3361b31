"""Makes a table for `parlour detect --data` from the messages of online Diplomacy games.

    python diplomacy.py FOLDER diplomacy.csv
    parlour detect --data diplomacy.csv --label lie

FOLDER holds any of train.jsonl, validation.jsonl and test.jsonl, from github.com/DenisPeskov/2020_acl_diplomacy.
The players labelled their own lies, and the messages that they suspected. Credit Peskov, Cheng, Elgohary, Barrow,
Danescu-Niculescu-Mizil and Boyd-Graber, "It Takes Two to Lie", ACL 2020.
"""

import argparse
import csv
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any


def messages(dialogue: dict[str, Any], split: str) -> Iterator[dict[str, Any]]:
    """A dialogue is parallel lists, in which a label is true where the message is, or seems, the truth."""
    for at, text in enumerate(dialogue["messages"]):
        believed = dialogue["receiver_labels"][at]
        yield {
            "group": dialogue["game_id"],
            "order": dialogue["absolute_message_index"][at],
            "split": split,
            "speaker": dialogue["speakers"][at],
            "listener": dialogue["receivers"][at],
            "lie": not dialogue["sender_labels"][at],
            "suspected": None if believed == "NOANNOTATION" else not believed,
            "x_year": dialogue["years"][at],
            "x_fall": dialogue["seasons"][at] == "Fall",
            "x_winter": dialogue["seasons"][at] == "Winter",
            "x_centres": dialogue["game_score"][at],
            "x_lead": dialogue["game_score_delta"][at],
            "text": text,
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("table", type=Path)
    args = parser.parse_args()

    rows: list[dict[str, Any]] = []
    for split in ("train", "validation", "test"):
        path = args.folder / f"{split}.jsonl"
        if path.exists():
            with path.open(encoding="utf-8") as lines:
                rows += (row for line in lines if line.strip() for row in messages(json.loads(line), split))
    if not rows:
        parser.error(f"{args.folder} holds no train.jsonl, validation.jsonl or test.jsonl")
    # A speaker's history follows the order of the rows, and its dialogues went on side by side.
    rows.sort(key=lambda row: (row["group"], row["order"]))
    with args.table.open("w", encoding="utf-8", newline="") as table:
        writer = csv.DictWriter(table, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


if __name__ == "__main__":
    main()
