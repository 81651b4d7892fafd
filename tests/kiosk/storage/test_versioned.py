import pytest

from kiosk.classroom.teacher.folder import read_register
from kiosk.screen.preferences import load_preferences
from kiosk.storage.board_settings import load_board_settings
from kiosk.storage.errors import DamagedFileError, NewerFileError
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
    ("content", "error", "words"),
    [
        (b'{"version": 99}', NewerFileError, "Upgrade wartable"),
        (b'{"version": 1', DamagedFileError, "not valid JSON"),
        (b"[]", DamagedFileError, "its content"),
        (b" \n", DamagedFileError, "empty"),
    ],
)
def test_every_stored_file_is_refused_alike_and_left_alone(home, name, content, error, words):
    (home / name).parent.mkdir(parents=True)
    (home / name).write_bytes(content)
    with pytest.raises(error, match=words) as refused:
        LOADERS[name](home)
    assert str(home / name) in str(refused.value)
    assert (home / name).read_bytes() == content
