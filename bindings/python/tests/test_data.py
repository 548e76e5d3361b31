"""Stores, exports and encoders all tell of the same games."""

import copy
import csv
import json
import pickle
import runpy
from collections import defaultdict
from pathlib import Path

import numpy as np
import parlour
import pytest

Kuhn = runpy.run_path(str(Path(__file__).parents[1] / "examples/kuhn.py"))["MyKuhn"]
SMALL = {"hat": "hat:fog=0.3", "trivia": "trivia:max_turns=12", "cheat": "cheat:max_plays=12"}


def exported(store, tmp_path, rows):
    written = store.export(tmp_path / "rows.csv", rows)
    with open(tmp_path / "rows.csv", encoding="utf-8", newline="") as file:
        table = list(csv.DictReader(file))
    assert len(table) == written["rows"] > 0
    return table


def numbers(row, encoder):
    return np.array([row[column] for column in encoder.columns], np.float32)


@pytest.fixture(params=[*(game["name"] for game in parlour.games()), Kuhn], ids=str)
def played(request, tmp_path):
    """A store, and what an agent that played in it through an encoder saw at each of its decisions."""
    game, own_class = SMALL.get(request.param, request.param), None if isinstance(request.param, str) else request.param
    host, seen = {"game_plugins": [own_class] if own_class else []}, []

    class Encoding(parlour.Agent):
        def begin(self):
            self.encoder = parlour.Encoder(self.setup, self.seat, host=host)

        def observe(self, event):
            self.encoder.observe(event)

        def act(self, turn):
            mask = self.encoder.mask(turn)
            choice = self.random.choice(np.flatnonzero(mask))
            seen.append((self.encoder.tensor().tobytes(), mask.tolist(), int(choice)))
            return self.encoder.action(choice)

    others = ["random"] * (parlour.BatchedEnv(game, 1).learners - 1)
    mine = parlour.Entrant(Encoding, label="mine", fog=0.9 if request.param == "hat" else None)
    report = parlour.match(game, [mine, *others], games=8, seed=1, out=tmp_path / "store")
    assert report["forfeited"] == 0
    return parlour.Store(tmp_path / "store", own_class), seen


def test_an_encoder_in_play_and_on_a_store_gives_the_tensors_of_the_export(played, tmp_path):
    store, seen = played
    games, mine = {game.id: game for game in store}, []
    for row in exported(store, tmp_path, "decisions"):
        game, seat, step = games[row["game"]], int(row["seat"]), int(row["step"])
        encoder = parlour.Encoder(game, seat)
        encoder.observe(*game.events(seat, before=step))
        assert encoder.tensor().tobytes() == numbers(row, encoder).tobytes()
        assert game.moves[step][:2] == (seat, int(row["action"]))
        assert encoder.choice(int(row["action"])) == (int(row["choice"]) if row["choice"] else None)
        if row["agent"] == "mine":
            mask = [row[f"legal_{choice}"] == "true" for choice in range(len(encoder.layout.choices))]
            mine.append((numbers(row, encoder).tobytes(), mask, int(row["choice"])))
    assert mine and sorted(mine) == sorted(seen)


def test_events_and_labels_are_read_as_they_are_exported(played, tmp_path):
    store, _ = played
    games, by_seat = {game.id: game for game in store}, defaultdict(list)
    for row in exported(store, tmp_path, "events"):
        by_seat[row["game"], int(row["seat"])].append(row)
    assert len(by_seat) == sum(len(game.agents) for game in games.values())
    for (name, seat), rows in by_seat.items():
        assert [json.loads(row["event"]) for row in rows] == games[name].events(seat)
        assert [int(row["index"]) for row in rows] == list(range(len(rows)))

    claims = {claim.id: claim for game in games.values() for claim in game.claims}
    for row in exported(store, tmp_path, "claims") if claims else ():
        claim, game = claims.pop(row["id"]), games[row["game"]]
        assert {label: json.loads(row[label] or "null") for label in claim.labels} == claim.labels
        rows, known = by_seat[game.id, claim.receiver_seat], game.events(claim.receiver_seat, before=claim.answer_step)
        assert sum(int(event["step"]) < int(row["answer_step"]) for event in rows) == len(known)
        joined = [json.loads(event["event"]) for event in rows if event["id"] == claim.id]
        assert joined and joined == game.events(claim.receiver_seat, claim.step, before=claim.step + 1)
        encoder = parlour.Encoder(game, claim.receiver_seat)
        encoder.observe(*known)
        assert encoder.tensor().tobytes() == numbers(row, encoder).tobytes()
    assert not claims


def test_a_seats_own_fog_changes_its_tensor(tmp_path):
    parlour.match("hat:fog=0.1", ["bayes:fog=0.9", *["bayes"] * 3], games=1, seed=1, out=tmp_path)
    game = parlour.Store(tmp_path).find(0)
    seat = game.handicaps.index(0.9)
    encoders = (
        parlour.Encoder(game, seat),
        parlour.Encoder("hat:fog=0.1", seat, fog=0.9),
        parlour.Encoder("hat:fog=0.1", seat),
    )
    tensors = [
        [encoder.observe(event) or encoder.tensor().tobytes() for event in game.events(seat)] for encoder in encoders
    ]
    assert tensors[0] == tensors[1] != tensors[2]


def test_answers_and_deceit(tmp_path):
    report = parlour.match("trivia:players=2", ["expert", "guesser"], games=4, seed=1, out=tmp_path / "quiz")
    answers = [answer for game in parlour.Store(tmp_path / "quiz") for answer in game.answers]
    assert np.mean([answer.correct for answer in answers]) == pytest.approx(report["stats"]["accuracy"])

    parlour.tournament("leduc", ["random", "nash", "neural"], games=600, seed=1, out=tmp_path / "poker")
    store = parlour.Store(tmp_path / "poker")
    bluffs = sum(claim.labels["bluff"] for game in store for claim in game.claims)
    assert sum(liar["lies"] for liar in store.deceit()["liars"]) == bluffs > 0


def test_what_was_read_or_copied_may_be_changed(tmp_path):
    parlour.match("leduc", ["random"] * 2, games=1, seed=1, out=tmp_path)
    game = parlour.Store(tmp_path).find(0)
    game.events(0)[0].clear()
    assert pickle.loads(pickle.dumps(game)).events(0) == game.events(0)
    encoder = parlour.Encoder(game, 0)
    blank = copy.deepcopy(encoder)
    encoder.observe(*game.events(0))
    assert blank.tensor().sum() == 1 < encoder.tensor().sum()


@pytest.mark.parametrize(
    ("error", "cause", "call"),
    [
        (parlour.BadRequest, "no seat 2", lambda _: parlour.Encoder("leduc", 2)),
        (parlour.BadRequest, "its own value", lambda _: parlour.Encoder("leduc", 0, fog=0.5)),
        (parlour.BadRequest, "fog", lambda _: parlour.Encoder("hat", 0, fog=7)),
        (parlour.BadRequest, "from 0 to 2", lambda _: parlour.Encoder("leduc", 0).action(3)),
        (parlour.ImpossibleEvent, "shrugged", lambda _: parlour.Encoder("hat", 0).observe({"type": "shrugged"})),
        (parlour.BadRequest, "holds no store", lambda folder: parlour.Store(folder / "nowhere")),
        (parlour.BadRequest, "no game `9`", lambda folder: parlour.Store(folder).find(9)),
        (parlour.BadRequest, "no seat -1", lambda folder: parlour.Store(folder).find(0).events(-1)),
        (parlour.BadRequest, "events", lambda folder: parlour.Store(folder).export(folder / "a.csv", "event")),
        (
            parlour.BadRequest,
            "has no questions",
            lambda folder: parlour.Store(folder).export(folder / "a.csv", "answers"),
        ),
        (parlour.BadRequest, "it has: bluff", lambda folder: parlour.Store(folder).deceit("bait")),
    ],
)
def test_bad_input_is_refused_with_its_cause(error, cause, call, tmp_path):
    parlour.match("leduc", ["random"] * 2, games=2, seed=1, out=tmp_path)
    with pytest.raises(error, match=cause):
        call(tmp_path)
