"""PyTorch and the training material are optional, so each test imports what it needs."""

import numpy as np
import pytest

from simulator.paint import resize
from vision.reading import tensors
from vision.reading.networks import MODELS, Network
from vision.reading.reader import THRESHOLD, Reader

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("material")]


def test_one_command_makes_networks_that_the_reader_can_run(tmp_path, capfd):
    from training.__main__ import main

    main(["--scenes", "12", "--share", "0.0002", "--work", str(tmp_path), "--models", str(tmp_path)])
    assert "finder 4/4" in capfd.readouterr().out
    assert sorted(model.stem for model in tmp_path.glob("*.onnx")) == ["arms", "body", "finder", "index"]
    untrained = Reader(models=tmp_path).read(np.zeros((200, 300, 3), np.uint8), 60)
    assert not any(seen.card for seen in untrained)


def test_the_scorer_is_fitted_from_nothing(tmp_path):
    from multiprocessing.pool import ThreadPool

    from benchmarks import scorer
    from vision.tracking.weights import load_weights

    with ThreadPool(1) as pool:
        scorer.fit_from_nothing(pool, 2, 1, tmp_path, tmp_path / "models", steps=10)
    assert Network(tmp_path / "models" / "bearings.onnx")([np.zeros((20, 20, 9), np.uint8)])[0].size == 16
    assert {"same", "brought", "play", "whose", "whole"} <= load_weights(tmp_path / "models").keys()


@pytest.mark.parametrize("name", ["finder", "index", "body"])
def test_a_revived_network_answers_as_the_shipped_one_does(name, material):
    import torch

    from training.cards import random_card
    from training.chance import Chance
    from training.lessons import LESSONS
    from training.revive import revive

    size, chance = {"index": tensors.INDEX_SIZE, "body": tensors.BODY_SIZE}.get(name, (64, 96)), Chance(0)
    pictures = np.stack([resize(random_card(chance, material, 120).picture, *size) for _ in range(16)])
    network = LESSONS[name].network()
    revive(network, MODELS / f"{name}.onnx", torch.from_numpy(pictures))
    ours = network.eval()(torch.from_numpy(pictures))
    ours = (ours if name == "finder" else ours[0]).detach().numpy()
    shipped = Network(MODELS / f"{name}.onnx")(list(pictures))[0]
    assert np.abs(ours - shipped).mean() < 0.1 * np.abs(shipped).mean()


def test_nothing_held_out_is_trained_on():
    from training import decks, material

    assert decks.HELD_OUT_DECKS.keys().isdisjoint(decks.TRAINING_DECKS)
    trained, held_out = (
        {font.args[0] for font in material.load_material(held).fonts} for held in (False, True)
    )
    assert trained and held_out and trained.isdisjoint(held_out)


def test_the_finders_labels_lead_back_to_the_cards(material):
    from training.chance import Chance
    from training.samples import FINDER_SIDE, finder_labels
    from training.scenes import random_scene

    checked = 0
    for seed in range(8):
        scene = random_scene(Chance(seed), material, FINDER_SIDE, 48)
        labels = finder_labels(scene)
        indices = [(index, card) for card in scene.cards for index in card.indices]
        for row, column in np.argwhere(labels[..., tensors.IS_INDEX]):
            cell, place = labels[row, column], np.array([column, row]) * tensors.CELL + 3.5
            centre = place + cell[tensors.INDEX_OFFSET] * tensors.CELL
            index, card = min(indices, key=lambda pair: np.hypot(*(pair[0].centre - centre)))
            assert centre == pytest.approx(index.centre, abs=0.01)
            assert place + cell[tensors.CARD_OFFSET] * tensors.REACH == pytest.approx(
                card.outline.mean(0), abs=0.01
            )
            checked += 1
    assert checked > 20


def test_scenes_that_were_never_trained_on():
    from benchmarks import rendered

    tally = rendered.measure(150)
    assert tally.faces > 250
    assert tally.wrongs(THRESHOLD) == 0
    assert rendered.unreadable(tally.plain + tally.jokers, THRESHOLD) < 0.1
    for doubts in (tally.doubts["rank"], tally.doubts["suit"]):
        foretold, wrong = np.sum(doubts, axis=0)
        assert abs(wrong - foretold) < 3 * foretold**0.5 + 1


def test_calibration_tempers_a_clue_that_is_too_sure_and_drops_one_that_is_noise():
    from referee.cards import FULL_DECK
    from training.calibrate import fit
    from vision.reading.networks import softmax
    from vision.reading.verdict import Clues

    random, cases = np.random.default_rng(0), []
    for _ in range(1500):
        ranks, suits = random.normal(0, 2, (2, 13)), random.normal(0, 2, (2, 4))
        rank, suit = (random.choice(len(logits), p=softmax(logits)) for logits in (ranks[0], suits[0]))
        cases.append((Clues(1, 4 * ranks, 4 * suits, np.ones(1)), FULL_DECK[13 * suit + rank]))
    weights = fit(cases)
    for too_sure, noise in (weights.ranks[1], weights.suits[1]):
        assert (0.22 < too_sure < 0.28, noise < 0.02) == (True, True)
