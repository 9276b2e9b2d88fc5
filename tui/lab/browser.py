"""Seats in a browser: textual-serve's terminal and protocol, behind a page of our own."""

import asyncio
import os
import struct
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import cast

from aiohttp import web
from aiohttp.typedefs import Handler
from textual_serve.app_service import AppService
from textual_serve.server import Server, to_int

from appliance.worker.presence import PEER
from tui.lab.addresses import is_private
from tui.lab.seat import seat_command
from tui.lab.terminal import PseudoTerminal

SPARE_CONNECTIONS = 20  # for those who are being told that the lab is full
CERTIFICATE = "/precis.crt"
_PAGE = Path(__file__).with_name("page")
_HEARTBEAT_SECONDS = 14  # a silent browser is dropped after half as long again
_LONGEST_MESSAGE = 4 << 20  # the longest essay, pasted
_NONSENSE = (AssertionError, AttributeError, LookupError, TypeError, ValueError, struct.error)


class BrowserSeats(Server):
    def __init__(self, most: int, certificate: bytes) -> None:
        super().__init__("", title="Précis", public_url="https://", templates_path=_PAGE)
        self.hosts: Collection[str] = ()  # the names and addresses that are this box's own
        self._most, self._certificate = most, certificate
        self._open: set[web.WebSocketResponse] = set()

    async def application(self) -> web.Application:
        app = await self._make_app()
        app.add_routes([web.static("/page", _PAGE), web.get(CERTIFICATE, self._hand_out_certificate)])
        app.middlewares.append(self._guard)
        app.on_response_prepare.append(_restrict)
        return app

    def redirection(self, port: int) -> web.Application:
        """For those who type the address without https. It offers no seat."""

        async def redirect(request: web.Request) -> web.Response:
            raise web.HTTPFound(request.url.origin().with_scheme("https").with_port(port))

        app = web.Application(middlewares=[self._guard])
        app.add_routes([web.get(CERTIFICATE, self._hand_out_certificate), web.get("/{rest:.*}", redirect)])
        return app

    async def on_startup(self, app: web.Application) -> None:
        """Without textual-serve's banner."""

    async def on_shutdown(self, app: web.Application) -> None:
        await asyncio.gather(*(websocket.close() for websocket in self._open))

    async def handle_websocket(self, request: web.Request) -> web.WebSocketResponse:
        if request.headers.get("Origin") != f"https://{request.host}":
            raise web.HTTPForbidden(text="Only the box's own page can open a seat.")
        if len(self._open) >= self._most + SPARE_CONNECTIONS:
            raise web.HTTPServiceUnavailable(text="Sorry, every seat is in use. Try again when someone has left.")
        websocket = web.WebSocketResponse(
            timeout=2, heartbeat=_HEARTBEAT_SECONDS, compress=False, max_msg_size=_LONGEST_MESSAGE
        )
        self._open.add(websocket)
        try:
            await websocket.prepare(request)
            await self._run_seat(request, websocket)
        finally:
            self._open.remove(websocket)
        return websocket

    async def _run_seat(self, request: web.Request, websocket: web.WebSocketResponse) -> None:
        width, height = to_int(request.query.get("width", ""), 80), to_int(request.query.get("height", ""), 24)
        terminal = PseudoTerminal(seat_command(self._most), os.environ | {PEER: request.remote or ""}, width, height)

        async def show() -> None:
            with suppress(ConnectionError):
                async for data in terminal.output():
                    await websocket.send_bytes(data)

        async def listen() -> None:
            with suppress(OSError, *_NONSENSE):
                await self._process_messages(websocket, cast(AppService, terminal))

        tasks = [asyncio.create_task(show()), asyncio.create_task(listen())]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            await terminal.hang_up()

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Another site's name can be pointed at the box, so the name that was asked for is checked too."""
        if not is_private(request.remote or "0.0.0.0") or request.host.partition(":")[0].lower() not in self.hosts:
            raise web.HTTPForbidden(text="Open Précis by the box's own address, from the school's own network.")
        return await handler(request)

    async def _hand_out_certificate(self, request: web.Request) -> web.Response:
        return web.Response(body=self._certificate, content_type="application/x-x509-ca-cert")


async def _restrict(request: web.Request, response: web.StreamResponse) -> None:
    """The browser itself then refuses to load from anywhere else, or to show the seat inside another page."""
    response.headers["Content-Security-Policy"] = (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'; base-uri 'none'; "
        f"connect-src wss://{request.host}"  # older browsers do not count the socket as 'self'
    )
    response.headers.update({"X-Content-Type-Options": "nosniff", "Cache-Control": "no-cache"})
