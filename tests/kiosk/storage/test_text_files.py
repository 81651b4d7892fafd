import pytest

from kiosk.errors import InputError
from kiosk.storage.text_files import read_text


@pytest.mark.parametrize("text", ["7♦ J♣", "7♦ J♣\n" * 500, "🃇 🃚", "K K", "rules: семья\n", '{"a": "ÀÉ😀"}'])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_unicode_is_never_taken_for_anything_else(tmp_path, text, encoding):
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "a.txt", most_bytes=99_999) == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_with_no_mark_is_read_or_refused_and_never_garbled(tmp_path, encoding):
    (path := tmp_path / "a.txt").write_bytes("names: Zoë, Ben\n7♦ J♣\n".encode(encoding))
    assert read_text(path, most_bytes=99) == "names: Zoë, Ben\n7♦ J♣\n"
    path.write_bytes("7♦ J♣".encode(encoding))
    with pytest.raises(InputError, match="Save it again as plain text in UTF-8"):
        read_text(path, most_bytes=99)


@pytest.mark.parametrize("text", ["7D – JC\n", "names: Zoë, René\n", "won_cards = “pile” # Gran’s\n"])
def test_what_an_old_notepad_saved(tmp_path, text):
    (tmp_path / "a.txt").write_bytes(text.encode("cp1252"))
    assert read_text(tmp_path / "a.txt", most_bytes=99) == text
