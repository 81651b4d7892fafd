from kiosk.classroom.answers import Answer


def test_progress_is_of_the_listed_pupils_and_each_page_to_take_home_is_one_childs_own(
    school, desk_api, post
):
    school.seat(pupils=2, tables=1, game="addition")
    school.press("start")
    school.press("end")
    school.wait(6, every=2)

    def answer(register):
        (game,) = register.round.games
        given = [(1, (6, 9), "14", "missed", 4), (1, (2, 2), "4", "right", 2), (2, (7, 8), "15", "right", 9)]
        answers = [
            Answer(seat, terms, (said,), verdict, "addition", seconds=seconds)
            for seat, terms, said, verdict, seconds in given
        ]
        game.keep_answers(answers, register.round.rules)

    school.change(answer)
    first, second = map(school.register.pupil, school.register.round.games[0].pupils)
    post("class/language", pupils=[first.id], language="de")

    def week(**asked):
        (only,) = desk_api.get("progress", params=asked).json()["weeks"]
        return only["tried"], only["right"], only["seconds"]

    assert (week(), week(child=first.id), week(child=second.name)) == ((3, 2, 4), (2, 1, 3), (1, 1, 9))
    pages = {page["name"]: page for page in desk_api.get("take-home").json()}
    assert {name: (page["language"], page["practise"]["items"]) for name, page in pages.items()} == {
        first.name: ("de", ["6 + 9 = 15"]),
        second.name: ("en", ["7 + 8 = 15"]),
    }
    assert desk_api.get("take-home", params={"child": first.id}).json() == [pages[first.name]]

    post("class", names=[second.name])
    assert week() == (1, 1, 9)
    post("class/delete-pupil", name=first.name)
    for route in ("progress", "take-home"):
        assert desk_api.get(route, params={"child": first.id}).is_client_error
