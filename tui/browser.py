"""A seat's link to the page that shows it, if it is in a browser. The server passes the messages on."""

import asyncio
import os
import shutil
import socket
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec

from appliance.store.disk import is_private, own_disk, spare_folders, working_folder
from appliance.store.home import default_home

LINK, FOLDER = "PRECIS_PAGE_LINK", "PRECIS_PAGE_FOLDER"  # in the seat's environment
LONGEST_PACKET = 1 << 17
_TRANSFERS = "transfers"


class Upload(msgspec.Struct, tag="upload"):
    title: str
    folder: str
    suffixes: list[str]
    most_bytes: int


class Download(msgspec.Struct, tag="download"):
    note: str
    folder: str
    file: str
    pages: list[str]  # to print; like `file`, they are named from the folder


class PageState(msgspec.Struct):
    colours: dict[str, str] = {}
    text_size: int = 0
    is_typing: bool = False  # so a tablet shows its keyboard
    writer: str = ""  # tells who is in an editor, if anyone is, but does not name them
    visit: int = 0  # changes when someone signs in or out
    is_signed_in: bool = False
    transfer: Upload | Download | None = None


class Reply(msgspec.Struct):
    """The page has connected again, or else a transfer is over."""

    is_reconnected: bool = False
    file: str = ""  # that was uploaded or downloaded, if any


class Browser:
    def __init__(self, link: socket.socket, home: Path, folder: str) -> None:
        self._link, self._home, self._folder = link, home, folder
        self._state = PageState()
        self._answer: asyncio.Future[str] | None = None

    def listen(self, redraw: Callable[[], object]) -> None:
        asyncio.get_running_loop().add_reader(self._link, self._receive, redraw)

    def show(self, **changes: object) -> None:
        if (state := msgspec.structs.replace(self._state, **changes)) != self._state:
            self._state = state
            self._send()

    def begin_visit(self, *, is_signed_in: bool = False) -> None:
        """Neither the page nor the box keeps anything of the last person's."""
        self.remove_files()
        self.show(visit=self._state.visit + 1, is_signed_in=is_signed_in, writer="", transfer=None)

    def remove_files(self) -> None:
        remove_transfers(self._home, self._folder)

    def new_folder(self, owner: asyncio.Task[object]) -> Path:
        """A private folder for files on their way, which goes when its owner ends."""
        with own_disk():
            parent = working_folder(self._home) / _TRANSFERS / self._folder
            parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            folder = Path(tempfile.mkdtemp(dir=parent))
        owner.add_done_callback(lambda _: shutil.rmtree(folder, ignore_errors=True))
        return folder

    def holds(self, path: Path) -> bool:
        return self._folder in path.parts

    async def transfer(self, transfer: Upload | Download) -> str:
        """The name of the file that was moved; empty if none was."""
        self._answer = asyncio.get_running_loop().create_future()
        self.show(transfer=transfer)
        try:
            return await self._answer
        finally:
            self.show(transfer=None)

    def _send(self) -> None:
        with suppress(OSError):  # the server has gone, and the seat is about to be hung up
            self._link.send(msgspec.json.encode(self._state))

    def _receive(self, redraw: Callable[[], object]) -> None:
        packet = b""
        with suppress(OSError):
            packet = self._link.recv(LONGEST_PACKET)
        if not packet:
            asyncio.get_running_loop().remove_reader(self._link)
        elif (reply := msgspec.json.decode(packet, type=Reply)).is_reconnected:
            self._send()
            redraw()
        elif self._answer and not self._answer.done():
            self._answer.set_result(reply.file)


def remove_transfers(home: Path, seats_folder: str = "") -> None:
    """One seat's files, or those of all."""
    for place in (home, *filter(is_private, spare_folders(home))):
        shutil.rmtree(place / _TRANSFERS / seats_folder, ignore_errors=True)


@cache
def find_browser() -> Browser | None:
    if LINK not in os.environ:
        return None
    return Browser(socket.socket(fileno=int(os.environ.pop(LINK))), default_home(), os.environ[FOLDER])
