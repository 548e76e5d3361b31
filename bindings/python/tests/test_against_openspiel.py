"""Kuhn poker and Liar's Dice, move for move against OpenSpiel in random play."""

import random

import parlour
import pyspiel
import pytest

LOBBY = parlour.Lobby()
GAMES = 300


def their_action(action, spiel):
    """Parlour numbers the challenge first and bids as if dice had six sides. OpenSpiel numbers the challenge last."""
    sides = spiel.get_parameters().get("dice_sides")
    if sides is None:
        return action
    if action == 0:
        return spiel.num_distinct_actions() - 1
    quantity, face = divmod(action - 1, 6)
    return quantity * sides + face


def dealt(view):
    """One seat's cards or dice, as OpenSpiel's outcomes."""
    private = [event for event in view["events"] if event["type"] in ("dealt", "rolled")]
    return [event["card"] if "card" in event else event["face"] - 1 for event in private]


def knowledge(view):
    """OpenSpiel forgets the order in which a player's dice fell."""
    hand = sorted(dealt(view))
    return repr((view["seat"], hand, view["events"][len(hand) :]))


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("kuhn", "kuhn_poker"),
        ("kuhn:players=3", "kuhn_poker(players=3)"),
        ("liars_dice", "liars_dice"),
        ("liars_dice:sides=4", "liars_dice(dice_sides=4)"),
        ("liars_dice:dice=2,sides=3", "liars_dice(numdice=2,dice_sides=3)"),
        ("liars_dice:dice=5", "liars_dice(numdice=5)"),
    ],
)
def test_turns_legal_moves_information_states_and_scores_agree(ours, theirs):
    spiel, chooser, pairs = pyspiel.load_game(theirs), random.Random(1), set()
    seats = range(spiel.num_players())
    for seed in range(GAMES):
        table, state = LOBBY.table(ours, [{} for _ in seats], seed=seed), spiel.new_initial_state()
        for outcome in (outcome for seat in seats for outcome in dealt(table.view(seat))):
            assert outcome in dict(state.chance_outcomes())
            state.apply_action(outcome)
        while not table.is_over:
            assert table.to_act == state.current_player()
            view = table.view(table.to_act)
            assert sorted(their_action(move["action"], spiel) for move in view["legal"]) == state.legal_actions()
            pairs.add((knowledge(view), (table.to_act, state.information_state_string())))
            # Leaning to low bids makes long games too.
            move = chooser.choice(view["legal"][: chooser.choice([3, None])])
            table.act(table.to_act, move)
            state.apply_action(their_action(move["action"], spiel))
        assert state.is_terminal()
        assert table.view(0)["outcome"]["scores"] == state.returns()
    assert len(pairs) == len({our for our, _ in pairs}) == len({their for _, their in pairs})
