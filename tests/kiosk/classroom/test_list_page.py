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
    keeps("Keep the new list", "Tom Hill", "Renée Ward")
