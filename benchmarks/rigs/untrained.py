"""Whole decks, and cloths to play them on, made only of material that the networks were not trained on."""

from referee.cards import ACE, JACK, JOKER, Card
from simulator.camera import Camera
from simulator.faces import draw_face
from simulator.film import DrawCard, Film, in_sleeves
from simulator.paint import Colour, Picture, blank
from simulator.seating import Seating
from training.chance import Chance
from training.clutter import household
from training.designs import random_design
from training.material import load_material

_CLOTHS: tuple[Colour, ...] = ((72, 110, 48), (60, 95, 140), (45, 42, 48), (120, 70, 40), (170, 190, 205))


def untrained_film(seating: Seating, seed: int, camera: Camera, width: int) -> Film:
    """Some tables are of wood, or have a patterned cloth. Some decks are in sleeves."""
    chance, (draw, plain) = Chance(seed + 1), untrained_deck(seed)
    cloth = blank(width, round(width * seating.height / seating.width), plain)
    household(chance, cloth, width / seating.width)
    draw = in_sleeves(draw, chance.colour()) if chance.odds(0.08) else draw
    return Film(seating, seed, draw, width, cloth if chance.odds(0.5) else plain, camera)


def untrained_deck(seed: int) -> tuple[DrawCard, Colour]:
    """Half are held-out decks as printed, and half are designs put together from held-out parts."""
    chance, material = Chance(seed), load_material(held_out=True)
    as_printed = chance.odds(0.5)
    deck = chance.choice([deck for deck in material.decks if not as_printed or deck.glyphs[JACK] == "J"])
    design = random_design(chance, material)

    def draw(card: Card | None, width: int) -> Picture:
        if card is None:
            return deck.back
        if card == JOKER:
            return deck.jokers[0]
        if as_printed:
            return deck.faces[card].picture
        return draw_face(card, design, width, art=deck.art[card] if JACK <= card.rank < ACE else None).picture

    return draw, chance.choice(_CLOTHS)
