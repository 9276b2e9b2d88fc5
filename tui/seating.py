"""What a page may ask of its seat. The seat opens the pages, so they know it only by this."""

from abc import abstractmethod
from collections.abc import Callable

from appliance.classroom.people.displays import Display
from appliance.classroom.sign_in import SignIn
from appliance.classroom.student_desk import StudentDesk
from appliance.classroom.teacher_desk import TeacherDesk
from tui.terminal import Terminal


class Seating(Terminal):
    accounts: SignIn
    last_touched: float
    unsaved: dict[StudentDesk | TeacherDesk, list[Callable[[], object]]]  # by those who signed out

    @abstractmethod
    async def sit_down(self, desk: StudentDesk | TeacherDesk) -> None: ...

    @abstractmethod
    def look_for_changes(self) -> None: ...

    @abstractmethod
    def await_feedback(self, attempt_id: int) -> None: ...

    @abstractmethod
    def keep_display(self, display: Display) -> None: ...

    @abstractmethod
    def action_choose_display(self) -> None: ...

    @abstractmethod
    def action_leave(self) -> None: ...
