"""Random legal rules, for property tests."""

from hypothesis import strategies as st

from referee.games.maths import MATHS
from referee.rules import CHOICES, Rules

seeds = st.integers(0, 2**32)


@st.composite
def war_rules(draw):
    chosen = {
        key: draw(st.sampled_from(CHOICES[key]))
        for key in ("players", "deck", "jokers", "out_of_cards", "fighters", "won_cards", "order")
    }
    if chosen["out_of_cards"] == "deal-again":
        chosen["out_of_cards"] = "lose"
    if chosen["out_of_cards"] == "draw" or chosen["order"] == "lowest-beats-ace":
        chosen["players"] = 2
    return Rules(
        face_down=draw(st.sampled_from([0, 1, 3, 4, 5, 9, 30, "rank"])),
        minutes=draw(st.sampled_from([None, 10, 2.5])),
        best_of=draw(st.sampled_from([1, 3])),
        **chosen,
    )


@st.composite
def casino_rules(draw):
    keys = ("decks", "tie", "bonus", "tie_bet", "stake")
    chosen = {key: draw(st.sampled_from(CHOICES[key])) for key in keys}
    if chosen["tie"] == "surrender":
        chosen["bonus"] = "no"
    return Rules(game="casino", **chosen)


@st.composite
def maths_rules(draw):
    kind = draw(st.sampled_from(MATHS))
    choices = CHOICES | {"face_down": (0, 0, 1, 3), "order": ("high", "low"), "jokers": ("none", "shuffled")}
    choices |= {"tables": ((7,), (2, 5, 10), (3, 11, 12))}
    chosen = {key: draw(st.sampled_from(choices[key])) for key in kind.settings}
    if chosen["answers"] == "division" and not kind.has_product:
        chosen["answers"] = "missing"
    if kind.name == "bonds" and chosen["courts"] == "numbered":
        chosen["bonds_to"] = 20
    if kind.name == "closest":
        chosen["order"] = "low"
    if kind.by_digits:
        chosen |= {"highest": min(chosen["highest"], 9), "courts": "none"}
    if kind.name == "fraction":
        chosen["jokers"] = "none"
    if chosen["won_cards"] != "aside":
        chosen["opponent"] = "people"
    if chosen["out_of_cards"] == "draw" or chosen["opponent"] == "owl":
        chosen["players"] = 2
    return Rules(game=kind.name, minutes=draw(st.sampled_from([None, 10])), **chosen)


any_rules = st.one_of(war_rules(), war_rules(), war_rules(), casino_rules(), maths_rules(), maths_rules())
