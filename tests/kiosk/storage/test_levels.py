import pytest
from pydantic import TypeAdapter, ValidationError

from kiosk.storage.levels import CheckedLanguage, CheckedLevel
from referee.quizzing.levels import Level


def test_tables_are_put_in_order_and_said_once():
    read = TypeAdapter(CheckedLevel).validate_python
    assert read({"form": "missing", "tables": [12, 2, 12]}) == Level("missing", (2, 12))
    assert read({}) == Level()


@pytest.mark.parametrize(
    ("kind", "sent", "refusal"),
    [
        (CheckedLevel, {"tables": [1]}, "from 2 to 12"),
        (CheckedLevel, {"tables": [3, 13]}, "from 2 to 12"),
        (CheckedLevel, {"form": "mental"}, "'counting', 'choices'"),
        (CheckedLanguage, "xx", "one of these languages"),
    ],
)
def test_a_refusal_says_what_may_be_chosen(kind, sent, refusal):
    with pytest.raises(ValidationError, match=refusal):
        TypeAdapter(kind).validate_python(sent)
