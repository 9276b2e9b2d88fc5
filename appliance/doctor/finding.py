"""What a check found. Light, so that a seat can show one."""

from dataclasses import dataclass
from enum import Enum


class State(str, Enum):
    OK = "ok"
    WARNING = "warning"  # the class can carry on
    FAULT = "fault"


@dataclass(frozen=True)
class Finding:
    check: str
    state: State
    found: str
    advice: str = ""
