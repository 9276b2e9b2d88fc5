import zipfile

from lxml import etree

from appliance.classroom.people.roster import Roster
from appliance.transfer.export import export


def test_no_character_in_a_name_makes_the_workbook_invalid(store, stick):
    Roster(store).add("Ada One", ["7B"])
    illegal = "\uffff\ufffe\x00\x0b\x1b"
    for table in ("students", "classes", "lessons", "boxes"):  # as an earlier release may have stored them
        column = "title" if table == "lessons" else "name"
        store.run(f"UPDATE {table} SET {column} = {column} || ?", illegal)
    with zipfile.ZipFile(export(store, stick).folder / "gradebook.xlsx") as book:
        parts = [etree.fromstring(book.read(name)) for name in book.namelist()]
    assert any("Ada One" in "".join(part.itertext()) for part in parts)
