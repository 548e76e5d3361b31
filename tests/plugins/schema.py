"""Checks real traffic, and the manual's transcript, against the protocol's JSON Schema. Takes the command's path."""

import json
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from jsonschema import Draft202012Validator

ROOT = Path(__file__).parents[2]
SCHEMA = json.loads((ROOT / "docs/protocol.schema.json").read_text())
TALKER = """from parlour_agent import Action, Agent
class Talker(Agent):
    def act(self, turn):
        return Action(self.random.choice(turn.legal), "hello" * self.setup.has_talk)
Talker.run()
"""


def validator(side):
    return Draft202012Validator({"$defs": SCHEMA["$defs"], "$ref": f"#/$defs/{side}"})


def record(parlour, folder):
    """Plays the Python example in every game, with both of its streams copied to files."""
    subprocess.run([parlour, "plugin", "new", "--lang", "python", folder], check=True, stdout=subprocess.DEVNULL)
    pipeline = f"tee -a requests | {shlex.quote(sys.executable)} agent.py | tee -a replies"
    (folder / "talker.py").write_text(TALKER)
    talker = f"exec:{shlex.quote(sys.executable)} talker.py"
    agent = f"exec:sh -c {shlex.quote(pipeline)},label=mine"
    for game, others in [
        ("hat:players=3,fog=0.5", 2),
        ("leduc:talk=on", 1),
        ("trivia:players=2,max_turns=9,answers=open", 1),
    ]:
        flags = ["--game", game, "--games", "6", "--seed", "1", "--threads", "1", "--agent", agent]
        flags += ["--agent", talker] * others + ["--open-book", "mine"] * game.startswith("trivia")
        flags += ["--series", "3"] * game.startswith("leduc")
        subprocess.run([parlour, "match", *flags], check=True, cwd=folder, stdout=subprocess.DEVNULL)
    return [(folder / name).read_text().splitlines() for name in ("requests", "replies")]


def main(parlour):
    Draft202012Validator.check_schema(SCHEMA)
    with tempfile.TemporaryDirectory() as folder:
        traffic = record(parlour, Path(folder))
    manual = (ROOT / "docs/protocol.md").read_text().splitlines()
    sides = [("request", "> ", {"hello", "begin", "act", "end"}), ("reply", "< ", {"ready", "ok", "action"})]
    for (side, mark, types), recorded in zip(sides, traffic, strict=True):
        for lines in (recorded, [line.removeprefix(mark) for line in manual if line.startswith(mark + "{")]):
            messages = [json.loads(line) for line in lines]
            assert {message["type"] for message in messages} >= types
            for message in messages:
                validator(side).validate(message)
                if side == "request":
                    assert set(message) <= set(SCHEMA["$defs"][message["type"]]["properties"]), message
    assert {"series", "heard"} <= {field for line in traffic[0] for field in json.loads(line)}
    for wrong in [{"type": "action"}, {"type": "action", "action": "1"}, {"type": "error", "kind": "x", "cause": ""}]:
        assert not validator("reply").is_valid(wrong)
    print(f"{sum(map(len, traffic))} messages keep to the schema")


if __name__ == "__main__":
    main(sys.argv[1])
