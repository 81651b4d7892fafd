import pytest

from languages.catalogue import codes, read_file
from languages.skimming import skim, translations_in
from referee.formats.card_words import CONTEXT, LISTS
from referee.formats.record import RecordError, read_record
from referee.formats.typed_cards import read_cards


def flips(text):
    return [" ".join(str(card or "-") for card in move.cards) for move in read_record(text).moves]


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("rey de corazones contra siete de picas", "KH 7S"),
        ("La sota de oros y el caballo de copas", "JD QH"),
        ("dos reyes", "K K"),
        ("comodín, COMODIN", "JOKER JOKER"),
        ("siete rojo as negro", "7R AB"),
        ("rey de bastos-tres de espadas", "KC 3S"),
        ("dame de cœur, dame de coeur", "QH QH"),
        ("le valet de trèfle contre l'as de pique", "JC AS"),
        ("as de carreau et as", "AD A"),
        ("AS DE COEUR;ROI", "AH K"),
        ("as contre roi", "A K"),
        ("AS contre 7D", "AS 7D"),
        ("les deux rois", "K K"),
        ("deux contre sept", "2 7"),
        ("deux sept de pique", "2 7S"),
        ("Herz Dame Pik-Ass", "QH AS"),
        ("Kreuzbube gegen Herz-As", "JC AH"),
        ("König Herz-Dame", "K QH"),
        ("zwei Könige", "K K"),
        ("zwei Buben", "J J"),
        ("den Herz-Buben gegen die Pik-Dame", "JH QS"),
        ("2 Koenige", "K K"),
        ("die rote Sieben und Karo 10", "7R 10D"),
        ("Dame♥ ♠Konig", "QH KS"),
        ("king of hearts vs dame de pique", "KH QS"),
        ("7♦J♣", "7D JC"),
        ("7♦ gegen J♣", "7D JC"),
        ("as 7", "AS 7"),
        ("two six", "2 6"),
    ],
)
def test_cards_are_read_on_the_first_line_and_on_any_other(typed, cards):
    assert flips(f"{typed}\n{typed}") == [cards, cards]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("deux sept", "'deux sept' can be read in more than one way"),
        ("deux as", "more than one way"),
        ("zwei Joker", "more than one way"),
        ("Dame Herz König", "more than one way"),
        ("Herz D Pik B", "'Herz D Pik B' is not a card"),
        ("König D 7", "'König D 7' is not a card"),
        ("rey C, siete", "'rey C' is not a card"),
        ("roi, dame, R", "'R' is not a card"),
        ("Dame gegen B, 7", "'B' is not a card"),
        ("rey de corazonez, siete", "'rey de corazonez' is not a card"),
        ("rey, sieet", "'SIEET' is not a card"),
        ("un contre sept, huit", "'un' is not a card"),
    ],
)
def test_what_is_unclear_is_refused_and_never_taken_for_a_title(typed, cause):
    with pytest.raises(RecordError, match=f"^line 1: .*{cause}"):
        read_record(f"{typed}\n7D JC")


@pytest.mark.parametrize(
    "title",
    [
        "Torneo de Reyes",
        "König der Löwen",
        "Rey,Ana",
        "Jack,Reina",
        "9 Sept",
        "Sat 9 Sept 2026",
        "9 sept. 2026",
        "Bataille du dix mai",
    ],
)
def test_a_title_with_a_cards_word_in_it_is_still_a_title(title):
    assert flips(f"{title}\n7D JC") == ["7D JC"]


def test_a_french_seven_after_a_number_may_be_a_date():
    with pytest.raises(RecordError, match="may be a date"):
        read_record("9 sept\n7D JC")


def test_a_score_sheet_keeps_its_names_and_passes_over_its_notes():
    sheet = "Flip,Rey,Ana,Notes\n1,rey de copas,siete,gana el rey de Ana\n2,dos,as de oros,dos tres\n3,4,5,"
    assert (read_record(sheet).names, flips(sheet)) == (("Rey", "Ana"), ["KH 7", "2 AD", "4 5"])


@pytest.mark.parametrize("sheet", ["Flip,Rey,Reina\n1,7D,JC", "Rey;Reina;Winner\n7D;JC;Reina"])
def test_beside_a_heading_the_names_of_cards_are_children(sheet):
    assert (read_record(sheet).names, flips(sheet)) == (("Rey", "Reina"), ["7D JC"])


def test_sums_and_unread_cards_may_be_named_too():
    assert flips("rules: integer\nsept rouge + as noir, rote Zwei+Pik 3") == ["7R AB 2R 3S"]
    assert flips("? rey won by 1") == ["- K"]
    assert read_cards("valet de trèfle") == read_cards("JC")


def test_skimming_finds_what_babel_reads():
    entries = [one for code in codes() for one in read_file(code) if one.context == CONTEXT]
    assert sorted(translations_in(CONTEXT)) == sorted((one.id, one.string) for one in entries)
    assert {one.id for one in entries} == set(LISTS)


def test_skimming_follows_an_editors_wrapping_and_leaves_out_what_is_unfinished():
    source = (
        'msgctxt ""\n"ty"\n"ped"\nmsgid "king"\nmsgstr ""\n"re, "\n"\\"kung\\""\n\n'
        '#, fuzzy\n#| msgid "jacks"\nmsgctxt "typed"\nmsgid "jack"\nmsgstr "regina"\n\n'
        'msgctxt "typed"\nmsgid "ace"\nmsgstr ""\n\n'
        '#~ msgctxt "typed"\n#~ msgid "two"\n#~ msgstr "due"\n\n'
        'msgctxt "rank"\nmsgid "queen"\nmsgstr "donna"\n'
    )
    assert list(skim(source, "typed")) == [("king", 're, "kung"')]
