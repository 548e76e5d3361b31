"""Adds a sentence embedding of each claim's text to a CSV table for `parlour detect --data`, as columns x_meaning_*.

    pip install sentence-transformers
    python embed.py diplomacy.csv embedded.csv
    parlour detect --data embedded.csv --label lie

The model is downloaded from the Hugging Face hub, unless --model names a folder.
"""

import argparse
import csv
from pathlib import Path

import numpy as np
from sentence_transformers import SentenceTransformer  # type: ignore[import-not-found]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("claims", type=Path)
    parser.add_argument("table", type=Path)
    parser.add_argument("--model", default="sentence-transformers/all-MiniLM-L6-v2")
    parser.add_argument("--columns", type=int, default=16, help="how many principal components to keep")
    args = parser.parse_args()

    with args.claims.open(encoding="utf-8-sig", newline="") as claims:
        rows = list(csv.DictReader(claims))
    if not rows or "text" not in rows[0]:
        parser.error(f"{args.claims} has no column `text`")
    vectors = SentenceTransformer(args.model).encode([row["text"] for row in rows], normalize_embeddings=True)

    # Hundreds of columns would swamp a few hundred lies. The components belong to this table, so embed all splits in
    # one file. Where it names its splits, they are found without the test rows.
    known = vectors[[row.get("split") != "test" for row in rows]]
    centre = known.mean(axis=0)
    components = np.linalg.svd(known - centre, full_matrices=False).Vh[: args.columns]
    for row, numbers in zip(rows, (vectors - centre) @ components.T, strict=True):
        row.update({f"x_meaning_{at}": f"{number:.4f}" for at, number in enumerate(numbers)})

    with args.table.open("w", encoding="utf-8", newline="") as table:
        writer = csv.DictWriter(table, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


if __name__ == "__main__":
    main()
