"""A seat in a browser. It outlives its connection for a while, so a reload or a lost network costs nothing."""

import asyncio
import os
import secrets
import socket
import struct
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

from appliance.classroom.people.guesses import PEER
from tui.browser import FOLDER, LINK, LONGEST_PACKET, PageState, Reply, remove_transfers
from tui.lab.terminal import PseudoTerminal

BEAT_SECONDS = 1  # the page covers the work when it misses three
_RELOAD_SECONDS, _LOST_SECONDS = 20, 15 * 60
_NONSENSE = (AttributeError, LookupError, TypeError, ValueError, struct.error)


class Session:
    def __init__(self, command: Sequence[str], peer: str, home: Path, width: int, height: int) -> None:
        self.token = secrets.token_urlsafe()
        self.state = PageState()
        self._home, self._folder = home, secrets.token_hex(8)
        self._link, far = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._link.setblocking(False)
        with far:
            env = os.environ | {PEER: peer, LINK: str(far.fileno()), FOLDER: self._folder}
            self._terminal = PseudoTerminal(command, env, width, height, far.fileno())
        self._page: web.WebSocketResponse | None = None
        self._transport: asyncio.Transport | None = None
        self._received = 0  # messages of keys; the page sends the later ones again
        self._deadline: asyncio.TimerHandle | None = None
        self._stop = asyncio.Event()
        self.running = asyncio.create_task(self._run())

    @property
    def is_waiting(self) -> bool:
        """For its page to come back."""
        return self._page is None

    async def end(self) -> None:
        self._stop.set()
        await asyncio.wait([self.running])

    async def serve(self, page: web.WebSocketResponse, transport: asyncio.Transport | None) -> None:
        """Until this connection ends. It takes the place of any earlier one."""
        if self._deadline:
            self._deadline.cancel()
        if self._transport:
            self._transport.abort()
            self.reply(Reply(is_reconnected=True))
        self._page, self._transport = page, transport
        beating, seconds = asyncio.create_task(self._beat()), 0
        try:
            await self._send("seat", {"token": self.token, "received": self._received})
            code = await self._listen(page)
            if code != WSCloseCode.OK:
                is_lost = code != WSCloseCode.GOING_AWAY and self.state.is_signed_in
                seconds = _LOST_SECONDS if is_lost else _RELOAD_SECONDS
        except (OSError, *_NONSENSE):
            pass
        finally:
            beating.cancel()
            if self._page is page:
                self._page = None
                self._deadline = asyncio.get_running_loop().call_later(seconds, self._stop.set)

    def reply(self, reply: Reply) -> None:
        with suppress(OSError):
            self._link.send(msgspec.json.encode(reply))

    async def _listen(self, page: web.WebSocketResponse) -> int:
        while (message := await page.receive()).type is WSMsgType.TEXT and self._page is page:
            kind, value = message.json()
            if kind == "stdin":
                self._received += 1
                await self._terminal.write(value.encode(errors="replace"))
            elif kind == "resize":
                self._terminal.resize(value["width"], value["height"])
            elif kind == "transferred":
                transfer = self.state.transfer
                self.reply(Reply(file=getattr(transfer, "file", "") if value else ""))
        return message.data if message.type is WSMsgType.CLOSE else WSCloseCode.ABNORMAL_CLOSURE

    async def _run(self) -> None:
        watching = asyncio.create_task(self._pass_on_states())
        endings = [asyncio.create_task(self._pass_on_output()), asyncio.create_task(self._stop.wait())]
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        self._stop.set()
        for task in (watching, *endings):
            task.cancel()
        await asyncio.wait([watching, *endings])
        self.state = PageState()
        await self._terminal.hang_up()
        self._link.close()
        remove_transfers(self._home, self._folder)
        if self._page is not None:
            await self._page.close(drain=False)

    async def _pass_on_output(self) -> None:
        """With no page it is dropped, and the screen is drawn again when one comes."""
        async for data in self._terminal.output():
            if self._page is not None:
                with suppress(ConnectionError):
                    await self._page.send_bytes(data)

    async def _pass_on_states(self) -> None:
        with suppress(OSError):
            while packet := await asyncio.get_running_loop().sock_recv(self._link, LONGEST_PACKET):
                self.state = msgspec.json.decode(packet, type=PageState)
                shown = msgspec.to_builtins(self.state)
                if shown["transfer"]:
                    del shown["transfer"]["folder"]
                await self._send("state", shown)

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            await self._send("beat", self._received)

    async def _send(self, kind: str, value: object) -> None:
        if self._page is not None:
            with suppress(ConnectionError):
                await self._page.send_json([kind, value])
