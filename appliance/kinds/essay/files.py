"""The files that a student may open, and the heavy work on files, which a seat leaves to a process of its own."""

import sys
from pathlib import Path

from appliance.classroom.lessons.sections import to_editable
from appliance.errors import PrecisError
from appliance.essay.result import Essay
from appliance.processes import run_in_subprocess
from appliance.store.home import default_home

# Not .html: a teacher's stick may hold PIN slips and reports on other students.
ESSAY_SUFFIXES = (".txt", ".md", ".docx", ".odt", ".pdf")
_PATIENCE_SECONDS = 60
_REFUSED = 2


def is_on_stick(path: Path, stick: Path) -> bool:
    """With links and `..` followed. A drive that the box itself lives on is no stick."""
    try:
        place, root = path.resolve(strict=True), stick.resolve(strict=True)
        own = (default_home(), Path.home(), Path(__file__))
        return place.is_relative_to(root) and not any(folder.resolve().is_relative_to(root) for folder in own)
    except (OSError, RuntimeError):  # gone, or a loop of links
        return False


def read_essay(path: Path, stick: Path) -> str:
    """As text for the editor, with `#` before its headings."""
    if not is_on_stick(path, stick) or path.resolve().suffix.lower() not in ESSAY_SUFFIXES:
        raise PrecisError(
            f"{path.name} is not an essay on the stick. Plug the stick in again, and choose another file."
        )
    return _in_subprocess(
        "read", str(path.resolve()), f"{path.name} could not be read. Save it as plain text, and try again."
    )


def graphml_of(essay: Essay) -> str:
    return _in_subprocess("graphml", essay.to_json(), "The keyword graph could not be made. Try again in a moment.")


def _in_subprocess(job: str, given: str, failure: str) -> str:
    """The readers and networkx would triple a seat's memory, and a bad file could hang it."""
    done = run_in_subprocess(f"{__name__}:main", job, given=given, seconds=_PATIENCE_SECONDS, failure=failure)
    if done.returncode:
        raise PrecisError((done.returncode == _REFUSED and done.stdout) or failure)
    return done.stdout


def _do(job: str, given: str) -> str:
    if job == "read":
        from appliance.readers.documents.reading import read_document

        return to_editable(read_document(Path(given)).as_written)
    from appliance.essay.graphml import to_graphml

    return to_graphml(Essay.from_json(given))


def main() -> None:
    try:
        answer, status = _do(sys.argv[1], sys.stdin.read()), 0
    except PrecisError as refusal:
        answer, status = str(refusal), _REFUSED
    sys.stdout.buffer.write(answer.encode(errors="replace"))
    sys.exit(status)
