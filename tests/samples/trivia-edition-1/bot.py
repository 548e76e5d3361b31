"""Gives the answers on which the editions disagree, and no others."""

import json
import random
import sys

ANSWERS = {
    "walk on the Moon": "Niel Armstrong",
    "periodic table": "Dmitry Mendeleev",
    "George Foreman": "Mohammed Ali",
    "Kitty Hawk": "Wright bros",
    "Ford car": "Model T Ford",
    "emperor Titus": "the Roman Colosseum",
    "united the Mongols": "Khan",
    "Pakistan": "Khan",
}

for line in sys.stdin:
    request, reply = json.loads(line), {"type": "ok"}
    if request["type"] == "hello":
        reply = {"type": "ready", "protocol": 1, "games": {"trivia": 1}}
    elif request["type"] == "begin":
        chance = random.Random(int(request["seed"]))
    elif request["type"] == "act":
        reply = {"type": "action", "action": request["legal"][int(chance.random() * len(request["legal"]))]}
        if request["free_text"]:
            asked = [event["text"] for event in request["events"] if event["type"] == "asked"][-1]
            reply["text"] = next((answer for words, answer in ANSWERS.items() if words in asked), "")
    print(json.dumps(reply), flush=True)
