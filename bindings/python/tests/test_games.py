"""Games that are Python classes, and OpenSpiel's."""

import random
import runpy
from pathlib import Path

import numpy as np
import parlour
import pyspiel
import pytest

KUHN_FILE = Path(__file__).parents[1] / "examples/kuhn.py"
Kuhn = runpy.run_path(str(KUHN_FILE))["MyKuhn"]


class Bettor(parlour.Agent):
    def act(self, turn):
        return 1


class Guess(parlour.Game):
    """One seat guesses a number that was shuffled, not listed."""

    params = {"numbers": 3, "word": "a, b", "loud": False}  # noqa: RUF012
    actions = ("zero", "one", "two")

    def __init__(self, numbers, word, loud):
        self.numbers, self.words, self.guess = numbers, (word, loud), None

    def deal(self, random):
        self.secret = random.randrange(self.numbers)
        self.announce("hello", words=self.words)

    def turn(self):
        return 0 if self.guess is None else None

    def apply(self, action):
        self.guess = action

    def scores(self):
        return [int(self.guess == self.secret), int(self.guess != self.secret)]


def standing(report, name):
    return next(agent for agent in report["agents"] if agent["name"] == name)


def play_out(table, choose):
    table.advance()
    while (view := table.view(0))["outcome"] is None:
        table.act(0, choose(view["legal"]))
        table.advance()
    return view


def test_a_class_plays_a_match_with_the_value_that_its_rules_give():
    # A bettor wins the ante from whoever always passes.
    report = parlour.match(Kuhn, [Bettor, "random:first=1"], games=200, seed=1)
    assert (report["ranked_by"], report["agents"][0]["score"]) == ("score", 1)


def test_a_store_resumes_with_the_same_class_or_its_file_and_refuses_another(tmp_path):
    class Other(Kuhn):
        name = "mykuhn"

    agents, settings = ["random", "random:first=1"], {"games": 40, "out": tmp_path / "store"}
    first = parlour.tournament(Kuhn, agents, seed=1, **settings)
    assert parlour.report(tmp_path / "store")["agents"] == first["agents"]
    assert parlour.tournament(Kuhn, agents, **settings)["agents"] == first["agents"]
    with pytest.raises(parlour.Error, match="mykuhn"):
        parlour.tournament(Other, agents, **settings)


def test_a_class_is_played_live_and_saved():
    lobby = parlour.Lobby()
    table = lobby.table(Kuhn, [{"name": "Ada"}, "random:first=1"], seed=1)
    table.act(0, "bet")
    restored = lobby.restore_table(table.save(), Kuhn)
    view = play_out(restored, None)
    assert (view["lines"][1], view["outcome"]["scores"]) == ("Ada bets.", [1, -1])
    assert sum("card" in event for event in view["events"]) == 1
    with pytest.raises(parlour.Error, match="mykuhn"):
        lobby.restore_table(table.save())


def test_a_class_with_a_bundled_name_hides_that_game_from_nobody_else():
    class Leduc(Kuhn):
        pass

    lobby = parlour.Lobby()
    names = [[move.get("name") for move in lobby.table(it, [{}, "random"]).view(0)["legal"]] for it in (Leduc, "leduc")]
    assert names == [["pass", "bet"], [None, None]]


def test_a_lone_opponent_plays_it_on_the_frontends_word():
    opponent = parlour.Lobby().opponent(Kuhn, "random", 1)
    opponent.observe([{"type": "event", "card": 2}, {"type": "your_turn", "legal": ["bet"]}])
    assert opponent.act()["name"] == "bet"


def test_environments_tell_its_information_states_apart():
    env, tensors = parlour.BatchedEnv(Kuhn, 50), set()
    step, choose = env.reset(1), np.random.default_rng(1)
    for _ in range(20):
        tensors.update(row.tobytes() for row in step.observations)
        step = env.step(choose.integers(2, size=50))
        assert not step.rewards.sum(axis=1).any()
    assert (len(tensors), env.layout.choices, env.layout.largest_reward) == (12, ("pass", "bet"), 2)
    assert parlour.gymnasium.env(Kuhn, "random").reset(seed=1)[0] is not None
    assert parlour.pettingzoo.env(Kuhn).possible_agents[1:] != []


def test_settings_reach_it_with_their_types_and_its_seed_decides_its_deal():
    lobby = parlour.Lobby()
    view = lobby.table(Guess.using(word='c,"d"', loud=True), [{}, "random"]).view(0)
    assert view["events"][0]["words"] == ['c,"d"', True]
    won = [play_out(lobby.table(Guess, [{}, "random"], seed=seed), lambda legal: legal[0]) for seed in [*range(20)] * 2]
    winners = [view["outcome"]["winners"] for view in won]
    assert winners[:20] == winners[20:]
    assert [0] in winners and [1] in winners
    with pytest.raises(parlour.BadRequest, match="unknown parameter `sides`"):
        lobby.table(Guess.using(sides=2), [{}, "random"])


@pytest.mark.parametrize(
    ("member", "value", "cause"),
    [
        ("apply", lambda self, action: 1 / 0, "ZeroDivisionError"),
        ("legal", lambda self: [], "no legal action"),
        ("turn", lambda self: 0, "has not ended after 50 actions"),
    ],
)
def test_a_broken_class_is_named_everywhere(member, value, cause):
    broken = type("Flawed", (Kuhn,), {member: value, "longest": 50})

    def in_an_environment():
        env = parlour.BatchedEnv(broken, 1, "random")
        env.reset(1)
        for _ in range(100):
            env.step([0])

    for play in (
        lambda: parlour.match(broken, ["random", "random"], games=2),
        lambda: play_out(parlour.Lobby().table(broken, [{}, "random"]), lambda legal: legal[0]),
        in_an_environment,
    ):
        with pytest.raises(parlour.BrokenGame, match=f"the game `flawed` is broken.*{cause}"):
            play()


def test_what_is_no_game_is_refused():
    with pytest.raises(TypeError, match="subclass"):
        parlour.match(Kuhn(), ["random", "random"])
    with pytest.raises(parlour.BadRequest, match="actions"):
        parlour.match(type("Empty", (parlour.Game,), {}), ["random", "random"])


SPIELS = [
    "kuhn_poker",
    "kuhn_poker(players=3)",
    "leduc_poker",
    "liars_dice",
    "goofspiel(num_cards=4)",
    "goofspiel(num_cards=4,imp_info=True)",
    "matrix_rps",
    "tic_tac_toe",
    "connect_four",
    "phantom_ttt",
    "dark_hex(board_size=2)",
    "pig(winscore=10)",
    "hearts",
    "first_sealed_auction",
    "tiny_hanabi",
    "sheriff",
    "catch",
]


@pytest.mark.parametrize("name", SPIELS)
def test_an_openspiel_game_plays_a_match_and_a_live_table(name):
    game, spiel = parlour.openspiel.game(name), pyspiel.load_game(name)
    report = parlour.match(game, [f"random:label={seat}" for seat in range(game.seats)], games=12, seed=1)
    assert report["games"] >= 12 and report["forfeited"] == 0
    table = parlour.Lobby().table(game, [{}] + ["random"] * (game.seats - 1), seed=1)
    scores = play_out(table, random.Random(1).choice)["outcome"]["scores"]
    assert all(spiel.min_utility() <= score <= spiel.max_utility() for score in scores)
    assert spiel.utility_sum() in (None, sum(scores))


def test_a_seat_of_an_openspiel_game_has_openspiels_information_states():
    lobby, seen = parlour.Lobby(), set()
    for seed in range(60):
        table = lobby.table(parlour.openspiel.game("kuhn_poker"), [{}, "random"], seed=seed)
        view = play_out(table, random.Random(seed).choice)
        seen.update(event["text"] for event in view["events"][:-1] if event["type"] == "state")
    assert seen == {card + bets for card in "012" for bets in ("", "pb")}


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("chess", "4674 actions"),
        ("mfg_crowd_modelling", "mean-field"),
        ("negotiation", "draws its own chance"),
        ("kuhn_poker(players=9)", "9 players"),
        ("kuhn_poker(colour=red)", "colour"),
        ("blackjack_with_jokers", "no game"),
        ("matrix_bos(x=1)", "OpenSpiel cannot play"),
        ("goofspiel(num_cards=4,players=3)", "give a `scale`"),
    ],
)
def test_an_openspiel_game_that_cannot_be_played_is_refused_with_the_reason(name, reason):
    with pytest.raises(parlour.BadRequest, match=reason):
        parlour.openspiel.game(name)


def test_a_scale_makes_fractions_whole():
    game = parlour.openspiel.game("goofspiel(num_cards=4,players=3)", scale=2)
    scores = play_out(parlour.Lobby().table(game, [{}, "random", "random"], seed=1), lambda legal: legal[0])
    assert (sum(scores["outcome"]["scores"]), game.score_range) == (0, (-2, 2))
