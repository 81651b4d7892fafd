"""Each device reads its own language, while the cards keep the deck's letters."""

import json
import re

from playwright.sync_api import expect

from benchmarks.rigs.pseudo_language import english_in, in_pseudo
from kiosk.station.commands import Agree, Attend, Leave, Start, Supervise
from languages import Text
from languages.catalogue import catalogue, own_name
from referee.quizzing.levels import Child
from referee.rules import Rules

TEN = ("bg", "de", "en", "es", "fr", "it", "nl", "pl", "pt_BR", "uk")


def reads(page, code):
    expect(page.locator("html")).to_have_attribute("lang", code)


def with_catalogue(visitor, **changes):
    whole = visitor.page.evaluate("import('./catalogue.js').then((module) => module.default)")
    module = f"export default {json.dumps(whole | changes)};"
    visitor.page.route(
        "**/catalogue.js", lambda route: route.fulfill(body=module, content_type="text/javascript")
    )
    visitor.page.reload()


def test_a_page_follows_its_browser_until_that_device_chooses(pseudo, kiosk, visit):
    child, neighbour = visit(kiosk.url, locale=pseudo), visit(kiosk.url, locale=pseudo)
    child.inspect("home-in-another-language", in_pseudo("Learn to play"))
    assert english_in(child.page.locator("body").inner_text()) == []
    other_tab = child.page.context.new_page()
    other_tab.goto(kiosk.url)

    child.tap(in_pseudo("Language"))
    expect(child.control("English")).to_have_attribute("lang", "en")
    child.tap("English")
    child.sees("Learn to play")
    reads(other_tab, "en")
    child.page.reload()
    child.sees("Learn to play")
    neighbour.page.reload()
    neighbour.sees(in_pseudo("Learn to play"))


def test_a_table_that_waits_for_its_teacher_offers_ten_languages(kiosk, visit):
    kiosk.post("agree", names=[], settings={})
    kiosk.station.do(Attend(3))
    kiosk.station.do(Supervise(dealt=True, hold="ready"))
    child = visit(kiosk.url)
    with_catalogue(child, languages={code: own_name(code) for code in TEN})
    child.inspect("waiting-with-a-globe", "Wait for your teacher")
    child.tap("Language")
    child.inspect("ten-languages", "Português (Brasil)")


def test_a_message_with_no_translation_has_the_english_plural(kiosk, visit):
    child = visit(kiosk.url)
    with_catalogue(child, tag="ja", pluralIndex={"other": 0})
    count = "async (n) => (await import('./words.js')).plural('{n} card', '{n} cards', { n })"
    assert [child.page.evaluate(count, n) for n in (1, 5)] == ["1 card", "5 cards"]


def test_a_tab_passes_on_no_views_to_one_in_another_language(pseudo, kiosk, visit):
    kiosk.post("agree", names=[], settings={})
    child = visit(kiosk.url)
    child.sees("Fox")
    # The first tab holds the stream, and has not noticed the choice.
    child.page.evaluate("Object.defineProperty(document, 'cookie', { value: '' })")
    child.page.request.post(f"{kiosk.url}api/locale", data={"locale": pseudo})
    other_tab = child.page.context.new_page()
    other_tab.goto(kiosk.url)
    expect(other_tab.locator(".players")).to_contain_text(in_pseudo("Fox"))


def test_an_unnamed_seat_is_shown_translated_and_kept_in_english(pseudo, kiosk, visit):
    child = visit(f"{kiosk.url}#choose", locale=pseudo)
    child.page.get_by_placeholder(in_pseudo("Owl")).fill("Łucja")
    child.tap(in_pseudo("Next"))
    child.sees(in_pseudo("Fox"))
    child.tap(in_pseudo("Start"))
    child.is_on("play")
    kiosk.post("leave").raise_for_status()
    child.tap(in_pseudo("Same again"))
    child.is_on("play")
    child.sees(in_pseudo("Fox"))
    assert [seat["name"] for seat in kiosk.view()["seats"]] == ["Fox", "Łucja"]


def test_a_french_deck_of_forty_is_picked_and_drawn_by_its_own_letters(kiosk, visit):
    kiosk.post("language", language="fr").raise_for_status()
    kiosk.post("camera/none").raise_for_status()
    child = visit(f"{kiosk.url}#choose")
    for name in ("House rules", "40", "Done", "Next", "Start", "Cards"):
        child.tap(re.compile(f"^{name}$"))
    fox, owl = (child.page.get_by_role("group", name=f"{who}'s card") for who in ("Fox", "Owl"))
    expect(fox.get_by_role("button")).to_have_text(list("234567VDR1"))
    child.takes_a_moment()
    fox.get_by_role("button", name="king").tap()
    owl.get_by_role("button", name="queen").tap()
    child.sees_counts(21, 19)
    expect(child.page.locator(".played .card")).to_have_text(["R", "D"])
    child.inspect("a-french-deck", "Fox takes")
    assert kiosk.view()["game"]["flip"]["cards"] == ["K", "Q"]


def test_top_it_reloads_the_page_and_draws_no_war(kiosk, visit):
    kiosk.start(face_down=3)
    kiosk.flip("7H", "7S")
    child = visit(kiosk.url)
    swords, backs = child.page.locator("[href$='#swords']"), child.page.locator(".to-lay").first
    expect(swords).not_to_have_count(0)
    expect(backs).to_have_text("WAR?")
    kiosk.station.do(Attend(None, top_it=True))
    expect(backs).to_have_text("123?")
    expect(swords).to_have_count(0)
    child.keep("top-it")


def test_a_page_that_cannot_get_the_other_words_reloads_only_once(kiosk, visit):
    child = visit(kiosk.url)
    child.is_on("home")
    loads = []
    child.page.on("request", lambda request: request.is_navigation_request() and loads.append(request))
    with_catalogue(child, topIt=True)
    child.is_on("home")
    assert len(loads) == 2


def test_a_game_is_in_the_language_that_its_children_share_with_no_reload(kiosk, visit):
    def seat(*languages):
        kiosk.station.do(Agree(Rules(), ("Mia", "Theo"), tuple(Child(language=code) for code in languages)))
        kiosk.station.do(Start())

    child = visit(kiosk.url)
    child.is_on("home")
    child.page.evaluate("window.isTheSamePage = true")
    seat("fr", "fr")
    kiosk.flip("9H", "2S")
    reads(child.page, "fr")
    child.sees(catalogue("fr").say(Text("Flip {number}", number=1)))
    child.does_not_see("takes")
    assert kiosk.view()["locale"] == "en"  # a program gets the language that it asks for
    child.page.evaluate("location.hash = 'games'")
    child.sees("Past games")
    child.page.evaluate("location.hash = ''")
    reads(child.page, "fr")
    kiosk.station.do(Leave())
    child.sees("Learn to play")
    seat("de", None)
    child.is_on("play")
    reads(child.page, "en")
    assert child.page.evaluate("window.isTheSamePage")

    kiosk.station.do(Leave())
    seat("de", "de")
    reads(child.page, "de")
    child.page.locator(".lanes").tap()  # which lets the page make a sound
    child.page.locator(".corner .round:not(.roomy)").tap()
    child.tap("Sprache")
    child.tap("Español")
    reads(child.page, "es")
    child.is_on("play")
    kiosk.station.do(Leave())
    seat("de", "de")
    reads(child.page, "de")
