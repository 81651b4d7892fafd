"""What children do at a maths game's page."""


def _keys(visitor, group, keys):
    for key in keys:
        visitor.takes_a_moment()
        visitor.page.get_by_role("group", name=group).get_by_role("button", name=key, exact=True).tap()


def taps_cards(visitor, name, *keys):
    _keys(visitor, f"{name}'s card", keys)


def types(visitor, name, value):
    _keys(visitor, f"{name}'s answer", [{"-": "Minus", "/": "Over"}.get(key, key) for key in value] + ["OK"])


def picks(visitor, name, key):
    _keys(visitor, f"{name}'s answer", [key])
