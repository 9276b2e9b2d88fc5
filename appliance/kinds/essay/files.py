"""The files that a student may open, and the heavy work on files, which a seat leaves to a process of its own."""

import subprocess
import sys
from pathlib import Path

from appliance.classroom.lessons.sections import to_editable
from appliance.errors import PrecisError
from appliance.essay.result import Essay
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
    return _apart("read", str(path.resolve()), f"{path.name} could not be read. Save it as plain text, and try again.")


def graphml_of(essay: Essay) -> str:
    return _apart("graphml", essay.to_json(), "The keyword graph could not be made. Try again in a moment.")


def _apart(job: str, given: str, failure: str) -> str:
    """The readers and networkx would triple a seat's memory, and a bad file could hang it."""
    try:
        done = subprocess.run(
            [sys.executable, "-m", __name__, job],
            input=given.encode(errors="surrogateescape"),
            capture_output=True,
            timeout=_PATIENCE_SECONDS,
            cwd=Path(__file__).parents[3],  # Python imports from there first, so it must not be a stick
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise PrecisError(failure) from error
    if done.returncode:
        raise PrecisError((done.returncode == _REFUSED and done.stdout.decode()) or failure)
    return done.stdout.decode()


def _do(job: str, given: str) -> str:
    if job == "read":
        from appliance.readers.documents.reading import read_document

        return to_editable(read_document(Path(given)).as_written)
    from appliance.essay.graphml import to_graphml

    return to_graphml(Essay.from_json(given))


if __name__ == "__main__":
    try:
        answer, status = _do(sys.argv[1], sys.stdin.buffer.read().decode(errors="surrogateescape")), 0
    except PrecisError as refusal:
        answer, status = str(refusal), _REFUSED
    sys.stdout.buffer.write(answer.encode(errors="replace"))
    sys.exit(status)
