"""How each person likes their screen."""

from dataclasses import dataclass
from typing import Literal

from appliance.store.database import Store

Person = Literal["student_id", "teacher_id"]


@dataclass(frozen=True)
class Display:
    theme: str = ""  # empty for whichever suits the seat
    text_size: int = 0  # steps up from the usual


def read_display(store: Store, person: Person, person_id: int) -> Display:
    row = store.row(f"SELECT theme, text_size FROM displays WHERE {person} = ?", person_id)
    return Display(*row) if row else Display()


def write_display(store: Store, person: Person, person_id: int, display: Display) -> None:
    sql = f"INSERT OR REPLACE INTO displays ({person}, theme, text_size) VALUES (?, ?, ?)"
    store.run(sql, person_id, display.theme, display.text_size)
