"""Seats in a browser: the page, its socket and its files."""

import asyncio
from collections.abc import Collection
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from tui.browser import remove_transfers
from tui.lab.addresses import is_private
from tui.lab.seat import FULL, seat_command
from tui.lab.session import Session
from tui.lab.transfers import receive_file, send_file
from tui.lab.xterm import STATIC, xterm_script

SPARE_CONNECTIONS = 20  # for those who are being told that the lab is full
CERTIFICATE = "/precis.crt"
_PAGE = Path(__file__).with_name("page")
_HEARTBEAT_SECONDS = 14  # a silent browser is dropped after half as long again
_LONGEST_MESSAGE = 4 << 20  # the longest essay, pasted


class BrowserSeats:
    def __init__(self, most: int, certificate: bytes, home: Path) -> None:
        self.hosts: Collection[str] = ()  # the names and addresses that are this box's own
        self._most, self._certificate, self._home = most, certificate, home
        self._sessions: dict[str, Session] = {}
        remove_transfers(home)  # left by a power cut

    def application(self) -> web.Application:
        app = web.Application(middlewares=[self._guard])
        app.add_routes(
            [
                web.get("/", _index),
                web.get("/xterm.js", _xterm),
                web.static("/page", _PAGE),
                web.static("/static", STATIC),
                web.get(CERTIFICATE, self._hand_out_certificate),
                web.get("/ws", self._connect),
                web.get("/file", self._download),
                web.put("/file", self._upload),
            ]
        )
        app.on_response_prepare.append(_restrict)
        app.on_shutdown.append(self._end_sessions)
        return app

    def redirection(self, port: int) -> web.Application:
        """For those who type the address without https. It offers no seat."""

        async def redirect(request: web.Request) -> web.Response:
            raise web.HTTPFound(request.url.origin().with_scheme("https").with_port(port))

        app = web.Application(middlewares=[self._guard])
        app.add_routes([web.get(CERTIFICATE, self._hand_out_certificate), web.get("/{rest:.*}", redirect)])
        return app

    async def _connect(self, request: web.Request) -> web.WebSocketResponse:
        if request.headers.get("Origin") != f"https://{request.host}":
            raise web.HTTPForbidden(text="Only the box's own page can open a seat.")
        page = web.WebSocketResponse(
            timeout=2, heartbeat=_HEARTBEAT_SECONDS, compress=False, max_msg_size=_LONGEST_MESSAGE
        )
        await page.prepare(request)
        session = self._sessions.get(request.query.get("seat", "")) or await self._open_session(request)
        if session:
            await session.serve(page, request.transport)
        else:
            await page.send_bytes(FULL.encode())
        return page

    async def _open_session(self, request: web.Request) -> Session | None:
        waiting = [session for session in self._sessions.values() if session.is_waiting]
        if waiting and len(self._sessions) >= self._most:  # a page that may never come back gives way to this one
            await min(waiting, key=lambda session: session.state.is_signed_in).end()
        if len(self._sessions) >= self._most + SPARE_CONNECTIONS:
            return None
        width, height = _number(request, "width", 80), _number(request, "height", 24)
        session = Session(seat_command(self._most), request.remote or "", self._home, width, height)
        self._sessions[session.token] = session
        session.running.add_done_callback(lambda _: self._sessions.pop(session.token))
        return session

    async def _end_sessions(self, app: web.Application) -> None:
        await asyncio.gather(*(session.end() for session in self._sessions.values()))

    async def _download(self, request: web.Request) -> web.StreamResponse:
        return send_file(self._session_of(request), request)

    async def _upload(self, request: web.Request) -> web.StreamResponse:
        return await receive_file(self._session_of(request), request)

    def _session_of(self, request: web.Request) -> Session:
        """By a header, which no link, form or other site can send."""
        if session := self._sessions.get(request.headers.get("Precis-Seat", "")):
            return session
        raise web.HTTPForbidden(text="You have been signed out. Sign in, and start again.")

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Another site's name can be pointed at the box, so the name that was asked for is checked too."""
        if not is_private(request.remote or "0.0.0.0") or request.host.partition(":")[0].lower() not in self.hosts:
            raise web.HTTPForbidden(text="Open Précis by the box's own address, from the school's own network.")
        return await handler(request)

    async def _hand_out_certificate(self, request: web.Request) -> web.Response:
        return web.Response(body=self._certificate, content_type="application/x-x509-ca-cert")


def _number(request: web.Request, name: str, default: int) -> int:
    value = request.query.get(name, "")[:4]
    return int(value) if value.isdecimal() else default


async def _index(request: web.Request) -> web.FileResponse:
    return web.FileResponse(_PAGE / "index.html")


async def _xterm(request: web.Request) -> web.Response:
    return web.Response(body=xterm_script(), content_type="text/javascript", charset="utf-8")


async def _restrict(request: web.Request, response: web.StreamResponse) -> None:
    """The browser itself then refuses to load from anywhere else, or to show the seat inside another page."""
    response.headers["Content-Security-Policy"] = (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'; "
        f"base-uri 'none'; connect-src 'self' wss://{request.host}"  # older browsers do not count the socket as 'self'
    )
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers.setdefault("Cache-Control", "no-cache")
