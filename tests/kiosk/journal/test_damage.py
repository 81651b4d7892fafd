import shutil
from contextlib import closing
from itertools import islice
from pathlib import Path, PureWindowsPath
from random import Random

import pytest

from kiosk.journal import Archive, Journal, JournalError
from referee.games.moves import Count, Flip
from referee.rules import Rules
from simulator.players import Players
from tests.kiosk.journal.tables import Sitting
from tests.kiosk.screen.conftest import Kiosk

GOLDEN = Path(__file__).parents[2] / "golden" / "last-stored-v1.json"


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """Two games of 30 flips: as left by a power cut, as left by closing, and their flips."""
    root = tmp_path_factory.mktemp("sound")
    with Journal.open(root / "closed") as journal:
        for seed in (1, 2):
            Sitting(journal.start(Rules())).say(
                *(Flip(turn.up) for turn in islice(Players(Rules(), seed), 30))
            )
        shutil.copytree(journal.folder, root / "cut")
        return root, flips_in(journal)


def flips_in(journal):
    return {past.game: journal.history(past.game).flips for past in journal.games()}


def damaged(sound, folder, harm, left="closed"):
    path = shutil.copytree(sound[0] / left, folder) / "journal.sqlite"
    path.write_bytes(content := harm(path.read_bytes()))
    return content


@pytest.mark.parametrize("left", ["closed", "cut"])
def test_a_journal_that_sqlite_cannot_open_is_set_aside_and_saved_whole(sound, folder, left):
    content = damaged(sound, folder, lambda raw: b"" if left == "cut" else bytes(100) + raw[100:], left)
    with Journal.open() as journal:
        (notice,) = journal.notices
        assert str(folder / "damaged-1") in notice and "2 games were saved" in notice
        assert flips_in(journal) == sound[1]
        assert journal.resume().table.game.flips == 30
        assert journal.start(Rules()).game == 3
    assert (folder / "damaged-1" / "journal.sqlite").read_bytes() == content
    with Journal.open() as journal:
        assert journal.notices == []


def test_one_changed_card_is_noticed_and_the_game_is_kept_up_to_it(sound, folder):
    place = b'{"game":2,"number":20,"fact":"flip","time":1000000,"cards":["'
    damaged(sound, folder, lambda raw: raw.replace(place, place[:-1] + b"'"))
    with Journal.open() as journal:
        assert "Count the cards" in journal.notices[0]
        assert flips_in(journal) == {1: sound[1][1], 2: sound[1][2][:19]}


@pytest.mark.parametrize("share", [0, 0.3, 0.9])
def test_a_bad_page_in_the_log_does_not_hide_what_follows_it(sound, folder, share):
    log = shutil.copytree(sound[0] / "cut", folder) / "journal.sqlite-wal"
    raw = log.read_bytes()
    at = int(share * len(raw))
    log.write_bytes(raw[:at] + b"damage" + raw[at + 6 :])
    with Journal.open() as journal:
        assert journal.notices and flips_in(journal) == sound[1]


LAST = b'{"game":2,"number":30,'
FRAME = 24 + 4096  # a page of SQLite's log
HARMS = {
    "a changed byte": lambda raw: raw.replace(LAST + b'"fact"', LAST + b'"fict"'),
    "cut short": lambda raw: raw[: raw.index(LAST) + 40],
    "blanked": lambda raw: raw.replace(LAST, bytes(len(LAST))),
    "cut between pages": lambda raw: raw[: 32 + (raw.index(LAST) - 32) // FRAME * FRAME],
}


def lose_the_last_flip(sound, folder, harm="blanked"):
    log = shutil.copytree(sound[0] / "cut", folder) / "journal.sqlite-wal"
    log.write_bytes(HARMS[harm](log.read_bytes()))


@pytest.mark.parametrize("harm", HARMS)
def test_a_damaged_last_entry_is_told_on_the_page(sound, folder, home, harm):
    lose_the_last_flip(sound, folder, harm)
    with closing(Kiosk(home, arranged=False)) as kiosk:
        view = kiosk.view()
    assert (view["game"]["flips"], "Count the cards" in view["notices"][0]) == (29, True)
    assert (view["game"]["question"]["kind"], view["game"]["doubtful"]) == ("count", True)


@pytest.mark.parametrize("harm", ["a changed byte", "cut short"])
def test_it_is_told_in_a_journal_that_a_release_wrote(sound, folder, wartable, harm):
    lose_the_last_flip(sound, folder, harm)
    (folder / "last-stored.json").unlink()
    assert "The journal was damaged" in wartable("games", "repair").out


def test_it_is_told_in_the_terminal_and_again_at_each_start_until_the_stacks_are_counted(
    sound, folder, wartable
):
    lose_the_last_flip(sound, folder)
    for command in ([], ["export", 2]):
        assert "entries are missing. Run: wartable games repair" in wartable("games", *command).err
    assert "Count the cards" in wartable("games", "repair").out
    assert wartable("games").err == ""
    for is_told, said in ((True, "7D JC"), (True, Count((26, 26))), (False, "7D JC")):
        with Journal.open() as journal:
            writer = journal.resume()
            assert writer.lost_entries == bool(journal.notices) == is_told
            Sitting(writer).say(said)


def test_a_last_entry_that_is_whole_in_a_commit_cut_short_is_saved(sound, folder):
    log = shutil.copytree(sound[0] / "cut", folder) / "journal.sqlite-wal"
    log.write_bytes(log.read_bytes()[:-100])
    with Journal.open() as journal:
        assert journal.notices and flips_in(journal) == sound[1]


def test_neither_a_power_cut_nor_a_deleted_game_is_a_loss(sound, folder, wartable):
    shutil.copytree(sound[0] / "cut", folder)
    assert wartable("games", "delete", 2).out == "Deleted game 2.\n"
    assert "is sound" in wartable("games", "repair").out


def test_version_1_of_the_note_of_the_last_entry_is_still_read_and_written(sound, folder, wartable):
    lose_the_last_flip(sound, folder)
    assert (folder / "last-stored.json").read_bytes() == GOLDEN.read_bytes()
    assert "missing" in wartable("games").err


def test_deleting_a_game_deletes_the_damaged_journals_that_hold_it(sound, folder):
    lose_the_last_flip(sound, folder)
    with Journal.open() as journal:
        journal.delete(journal.start(Rules()).game)
        assert (folder / "damaged-1").exists()
        journal.delete(1)
        assert not (folder / "damaged-1").exists()


def test_a_file_that_is_no_journal_at_all(sound, folder):
    damaged(sound, folder, lambda _: b"my shopping list\n" * 99)
    with Journal.open() as journal:
        assert "No game could be saved" in journal.notices[0]
        assert journal.games() == []


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(15))
def test_random_damage_never_changes_a_ruling_or_loses_one_in_silence(sound, folder, seed):
    random = Random(seed)

    def harm(raw):
        at, length = random.randrange(100, len(raw)), random.choice([1, 40, 4096])
        return raw[:at] if seed % 5 == 0 else raw[:at] + random.randbytes(length) + raw[at + length :]

    damaged(sound, folder, harm)
    with Journal.open() as journal:
        found = flips_in(journal)
        assert all(flips == sound[1][game][: len(flips)] for game, flips in found.items())
        assert journal.notices or found == sound[1]
        Sitting(writer := journal.start(Rules())).say("7D JC")
        assert len(journal.history(writer.game).flips) == 1


def test_the_command_line_names_the_repair_and_makes_it(sound, folder, wartable):
    damaged(sound, folder, lambda raw: bytes(100) + raw[100:])
    listing = wartable("games")
    assert listing.status == 1 and "wartable games repair" in listing.err
    assert "2 games were saved" in wartable("games", "repair").out
    assert "is sound" in wartable("games", "repair").out
    assert wartable("games", "delete", "--all", "--yes").status == 0
    assert not list(folder.glob("damaged*"))


def test_a_file_in_the_way_of_the_folder(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(JournalError, match="Cannot use the journal in"):
        Journal.open(tmp_path / "file")


def test_a_home_on_a_windows_share_is_refused_and_not_called_damaged():
    class OnWindows(PureWindowsPath):
        def absolute(self):
            return self

    with pytest.raises(JournalError, match=r"on a network share.*Set WARTABLE_HOME"):
        Journal.open(OnWindows(r"\\school\homes\ada\wartable\journal"))
    assert Archive(OnWindows(r"C:\wartable\journal")).folder.drive == "C:"
