import pytest

from kiosk.classroom.teacher.folder import read_register
from kiosk.errors import InputError
from kiosk.screen.preferences import load_preferences
from kiosk.storage.board_settings import load_board_settings
from kiosk.storage.saved_table import load_profile, load_taught

LOADERS = {
    "board.json": load_board_settings,
    "classroom/register.json": read_register,
    "profile.json": load_profile,
    "screen.json": load_preferences,
    "taught.json": load_taught,
}


@pytest.mark.parametrize("name", LOADERS)
@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b'{"version": 99}', "newer.*Upgrade wartable"),
        (b'{"version": 1', "not valid JSON.*Mend it"),
        (b"[]", "its content.*Mend it"),
        *((empty, "it is empty. Mend it") for empty in (b"", b" \n")),
        *((wreck, "it is (empty|not text). Mend it") for wreck in (bytes(99), bytes(range(256)))),
    ],
)
def test_every_stored_file_is_refused_alike_and_left_alone(home, name, content, words):
    (home / name).parent.mkdir(parents=True)
    (home / name).write_bytes(content)
    with pytest.raises(InputError, match=f"{words}, or (delete|move) it") as refused:
        LOADERS[name](home)
    assert str(home / name) in str(refused.value)
    assert (home / name).read_bytes() == content
