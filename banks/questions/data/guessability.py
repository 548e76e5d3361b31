"""How often an option that is chosen without reading the question is right.

usage: guessability.py [BANK.jsonl]

It needs the package `wordfreq`, and exits with 1 if any way of choosing reaches the limit.
"""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import mean

from wordfreq import zipf_frequency
from wordfreq.tokens import tokenize

LIMIT = 0.32


def frequencies(option: str) -> list[float]:
    return [zipf_frequency(word, "en") for word in tokenize(option, "en")] or [0.0]


MEASURES: dict[str, Callable[[str], float]] = {
    "frequency of the whole": lambda option: zipf_frequency(option, "en"),
    "mean frequency of its words": lambda option: mean(frequencies(option)),
    "frequency of its rarest word": lambda option: min(frequencies(option)),
    "frequency of its commonest word": lambda option: max(frequencies(option)),
    "length": len,
}


def chance(answer: float, options: list[float], pick: Callable[[list[float]], float]) -> float:
    """Ties are broken at random."""
    picked = pick(options)
    return 1 / options.count(picked) if answer == picked else 0


def main() -> int:
    path = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).with_name("history.jsonl")
    questions = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    worst = 0.0
    print(f"{'choosing by':32} highest  lowest")
    for name, measure in MEASURES.items():
        measured = [(measure(q["answer"]), [measure(c) for c in q["choices"]]) for q in questions if q.get("choices")]
        highest, lowest = (mean(chance(answer, options, pick) for answer, options in measured) for pick in (max, min))
        print(f"{name:32} {highest:7.3f} {lowest:7.3f}")
        worst = max(worst, highest, lowest)
    return int(worst >= LIMIT)


if __name__ == "__main__":
    sys.exit(main())
