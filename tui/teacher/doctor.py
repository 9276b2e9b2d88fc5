"""The box's health, and what to do about it."""

import json
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from appliance.doctor.finding import Finding, State
from appliance.errors import PrecisError
from appliance.processes import PRECIS, UNFINISHED, run_in_subprocess
from tui.look import lines, plain
from tui.page import BACK, Keys, Page, flow
from tui.widgets.text_pane import text_pane

_LOOKS = {State.FAULT: ("Fault", "$bad"), State.WARNING: ("Warning", "$care"), State.OK: ("OK", "$good")}


class Doctor(Page):
    BINDINGS: ClassVar[Keys] = [Binding("r", "check", "Check again"), BACK]
    place = "Check the box"

    def body(self) -> ComposeResult:
        yield text_pane("Health", id="findings")

    def on_mount(self) -> None:
        self.call_after_refresh(self.action_check)

    @flow
    async def action_check(self) -> None:
        findings = await self.wait_for("Checking the box", self._examine)
        findings.sort(key=lambda finding: list(_LOOKS).index(finding.state))
        verdict = "All is well." if findings[0].state is State.OK else "Something needs attention."
        self.write("#findings", lines(plain(verdict, "bold"), "", *map(_describe, findings)))

    def _examine(self) -> list[Finding]:
        done = run_in_subprocess(PRECIS, "doctor", "--json", home=self.seat.home)
        found = [
            Finding(**fields | {"state": State(fields["state"])})
            for fields in map(json.loads, done.stdout.splitlines())
        ]
        if done.returncode != any(finding.state is State.FAULT for finding in found):
            raise PrecisError(UNFINISHED)
        return found


def _describe(finding: Finding) -> Content:
    word, style = _LOOKS[finding.state]
    heading = plain(f"{finding.check.title()}: ", "bold") + plain(f"{word}. ", f"bold {style}") + plain(finding.found)
    return lines(heading, plain(finding.advice, style), "") if finding.advice else heading
