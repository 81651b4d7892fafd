"""Teaches a drawn deck whose ranks are runes, from one showing of each card, and tests the reader on it."""

import argparse
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from calibration.errors import CalibrationError
from calibration.teaching import teach
from referee.cards import FULL_DECK, JOKER, RANK_CODES, Card
from simulator.faces import DEMO_DESIGN, draw_face
from simulator.paint import Picture, blank, stroke, trim
from simulator.props import card_corners, lay_card
from vision.reading.reader import Reader
from vision.reading.taught import Example

DECK = (*FULL_DECK, JOKER)
_WIDTH = 140


def _rune(text: str) -> Picture:
    """A stave with a few branches, the same every time for one rank."""
    random = np.random.default_rng([*RANK_CODES.values(), "joker"].index(text) + 40)
    mask = np.zeros((100, 80), np.uint8)
    stroke(mask, np.array([(40, 5), (40, 95)]), (255, 255, 255), 9)
    for _ in range(3):
        stroke(mask, np.column_stack([(6, 74), random.choice([8, 35, 65, 92], 2)]), (255, 255, 255), 9)
    return trim(mask)


def odd_face(card: Card) -> Picture:
    """The court cards of a suit differ only in their runes. The joker is a posy with no index."""
    design = replace(DEMO_DESIGN, letter=_rune)
    if card != JOKER:
        art = draw_face(Card(13, card.suit)).picture[26:-26, 36:-36] if 10 < card.rank < 14 else None
        return draw_face(card, design, art=art).picture
    art = blank(100, 160, (200, 235, 190))
    for x, y in np.random.default_rng(0).uniform(0, (100, 160), (14, 2)):
        stroke(art, np.array([(50, 150), (x, y)]), (40, 90, 30), 3)
        cv2.circle(art, (int(x), int(y)), 9, (150, 40, 200), -1)
    return draw_face(JOKER, design, art=art, marks=[]).picture


def showing(card: Card, seed: int) -> Picture:
    """At a random turn and size, on a random table, in uneven light."""
    random = np.random.default_rng([seed, DECK.index(card)])
    blue, green, red = random.integers(30, 170, 3).tolist()
    picture = blank(360, 360, (blue, green, red))
    corners = card_corners(180, 180, _WIDTH * random.uniform(0.9, 1.1), random.uniform(0, 7))
    lay_card(picture, cv2.GaussianBlur(odd_face(card), (0, 0), 0.8), corners + random.normal(0, 2, (4, 2)))
    light = np.linspace(random.uniform(0.6, 1), random.uniform(0.6, 1), 360)[:, None] * random.uniform(
        0.9, 1, 3
    )
    noisy: Picture = (picture * light + random.normal(0, 3, picture.shape)).clip(0, 255).astype(np.uint8)
    return noisy


def taught_deck(cards: Sequence[Card]) -> list[Example]:
    reader, examples = Reader(), list[Example]()
    for card in cards:
        try:
            examples = teach(reader, examples, showing(card, 0), card)
        except CalibrationError as error:
            print(f"{card}: {error}")
    return examples


def score(reader: Reader, cards: Sequence[Card], showings: int) -> Counter[str]:
    tally = Counter[str]()
    for seed in range(1, showings + 1):
        for card in cards:
            found = [seen.card for seen in reader.read(showing(card, seed), _WIDTH) if seen.card]
            tally["wrong" if set(found) - {card} or found[1:] else "read" if found else "unreadable"] += 1
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--showings", type=int, default=10)
    showings = parser.parse_args().showings
    cv2.setNumThreads(1)
    print("stock reader:", dict(score(Reader(), DECK, showings)))
    start = time.process_time()
    examples = taught_deck(DECK)
    print(f"taught {len(examples)} cards in {time.process_time() - start:.1f} s")
    print("taught reader:", dict(score(Reader(taught=examples), DECK, showings)))
    half = examples[::2]
    untaught = [card for card in DECK if card not in {example.card for example in half}]
    print("half taught, on the other half:", dict(score(Reader(taught=half), untaught, showings)))


if __name__ == "__main__":
    main()
