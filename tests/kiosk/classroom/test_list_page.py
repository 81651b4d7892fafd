"""What the teacher sees of a list before it is kept, however it comes in."""

from playwright.sync_api import expect

PASTE = """(box, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""


def test_no_name_is_kept_unseen(school, visit):
    desk = visit(school.serve())
    labelled = desk.page.get_by_label
    box = labelled("Names, one a line")

    def shows(label, *texts):
        expect(labelled(label).get_by_role("listitem")).to_contain_text(texts)

    def keeps(button, *names):
        desk.tap(button)
        desk.sees(f"The list is kept, with {len(names)} names.")
        assert tuple(pupil.name for pupil in school.register.pupils) == names

    desk.tap("Class")
    box.fill("Kit Ek\nNoor Ali")
    desk.tap("Keep this list")
    shows("Names on the projector", "Kit Ek", "Noor Ali")
    assert not school.register.pupils
    keeps("Keep these names", "Kit Ek", "Noor Ali")

    box.fill("Kit Ek\nOla Berg\nOla has therapy on Fridays\nNoor Ali\nPia Rossi\nCher")
    desk.tap("Keep this list")
    shows("Rows left out", "Ola has therapy on Fridays", "Cher")
    desk.inspect("list-left-out", "2 rows are left out")
    labelled("Rows left out").get_by_role("button", name="This is a pupil").last.tap()
    shows("Names on the projector", "Ola Berg", "Pia Rossi", "Cher")
    names = ("Kit Ek", "Ola Berg", "Pia Rossi", "Cher", "Noor Ali")
    keeps("Keep these names", *names)

    box.evaluate(PASTE, "Name\nRaj Shah\nChristian Wu")
    desk.inspect("list-plain", "I found 2 names.")
    expect(labelled("Row 1")).to_be_hidden()
    names += ("Raj Shah", "Christian Wu")
    keeps("Keep these names", *names)

    box.fill("\n".join([*names, "Raj Has Asthma"]))
    box.evaluate(PASTE, "Gus Day\nJo Ito")
    shows("Rows left out", "Raj Has Asthma")
    keeps("Keep these names", *names, "Gus Day", "Jo Ito")

    file = {"name": "3B.csv", "mimeType": "", "buffer": "Tom Hill\rRenée Ward\r".encode("mac_roman")}
    desk.page.locator("input[type=file]").set_input_files(file)
    desk.inspect("list-accents", "does not say how its letters are stored")
    labelled("If these look wrong, try").select_option("Central European")
    shows("Names with accents", "RenŽe Ward")
    labelled("If these look wrong, try").select_option("Mac")
    shows("Names with accents", "Renée Ward")
    desk.tap("Keep these names")
    desk.tap("No, update “My class”")
    keeps("Keep the new list", "Tom Hill", "Renée Ward")


def test_lists_and_levels_go_to_the_right_pupils_of_the_right_class(school, visit):
    def uploads(*names):
        file = {"name": "list.txt", "mimeType": "", "buffer": "\n".join(["Name", *names]).encode()}
        desk.page.locator("input[type=file]").set_input_files(file)
        desk.tap("Keep these names")

    def levels(*expected):
        expect(desk.page.locator(".level")).to_contain_text(expected)

    school.change(lambda register: register.set_class(["Zoe", "Sam", "Sam (2)", "Ada", "Ben"], []))
    zoe, _, second_sam, ada, ben = (pupil.id for pupil in school.register.pupils)
    desk = visit(f"{school.serve()}#class")
    desk.tap("Level of Sam (2)")
    for choice in ("Missing number", "Français", "Done"):
        desk.tap(choice)
    desk.tap("Set levels")
    desk.takes_a_moment()
    desk.page.get_by_text("For 5 pupils of 5").tap()
    for box in ("Ben", "7"):
        desk.page.get_by_role("checkbox", name=box).tap()
    desk.inspect("levels-many", "For 4 pupils of 5")
    desk.tap("Save")
    sevens = ": 7 times table"
    levels(sevens, sevens, "Missing number · 7 times tableFrançais", sevens, "As the game says")

    uploads("Zoey", "Sam", "Ada", "Ben", "Kofi")
    desk.tap("Keep the new list")
    desk.inspect("who-is-who", "Who is “Sam” on the new list?")
    assert len({zoe, second_sam} & {pupil.id for pupil in school.register.pupils}) == 2
    desk.tap("Zoe Has not played")
    desk.tap("Missing number")
    desk.sees("Sam will leave the list")
    desk.tap("Keep the new list")
    desk.inspect("class-levels", "The list is kept, with 5 names.")
    assert [pupil.id for pupil in school.register.pupils][:4] == [zoe, second_sam, ada, ben]

    uploads("Ada", "Lev", "Mia", "Noor")
    desk.inspect("another-class", "Is this another class?")
    desk.page.get_by_label("The class's name").fill("4B <i>")
    desk.tap("Make it a new class")
    desk.inspect("two-classes", "4 of 4 are here")
    levels(*["As the game says"] * 4)
    assert ada not in [pupil.id for pupil in school.register.pupils]

    # One window has a draft and a dialog open when another switches. A third has not heard yet.
    first, second = (one["id"] for one in school.view["classes"])
    box = desk.page.get_by_label("Names, one a line")
    box.fill("Half typed")
    desk.tap("Set levels")
    with school.changing() as classes:
        classes.switch(first, [], school.time)
    expect(box).to_have_value("Zoey\nSam\nAda\nBen\nKofi")
    expect(desk.page.get_by_role("dialog")).to_have_count(0)
    desk.page.evaluate("async (id) => void ((await import('./view.js')).view.classId = id)", second)
    with desk.page.expect_response("**/mark") as refused:
        desk.page.get_by_role("switch", name="Ada").tap()
    assert refused.value.status == 409
    assert all(pupil.present for one in school.room.folder.classes.all for pupil in one.pupils)

    desk.page.reload()
    desk.tap("4B")
    desk.tap("Rename or delete 4B")
    desk.page.get_by_label("The class's name").fill("Elm")
    desk.tap("Rename")
    desk.tap("Rename or delete Elm")
    desk.inspect("class-dialog", "Delete the class")
    desk.tap("Delete the class")
    desk.tap("Delete for good")
    expect(desk.page.get_by_role("button", pressed=True)).to_have_text("My class")
    assert [one["id"] for one in school.view["classes"]] == [first]
