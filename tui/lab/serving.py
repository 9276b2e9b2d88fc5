"""`precis serve`: keeps a worker running, and lets browsers and SSH in."""

import asyncio
import logging
import os
import signal
import socket
import ssl
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

from aiohttp import web

from appliance.errors import PrecisError
from appliance.store.database import Store
from appliance.store.faults import DamagedStoreError, translate_store_errors
from appliance.store.home import log_fault, private_file, take_lock
from appliance.worker.presence import LAB, LAB_LOCK, LAB_NOTE, NO_SSH, Presence
from tui.lab.addresses import EVERYWHERE, LOOPBACK, host_names, lab_addresses, listen
from tui.lab.browser import CERTIFICATE, BrowserSeats
from tui.lab.certificate import load_authority
from tui.lab.ssh import SshSeats

_LOOK_SECONDS = 1


@dataclass(frozen=True)
class ServeOptions:
    to_lab: bool
    seats: int
    port: int
    ssh_port: int | None
    redirect_port: int | None


class Lab:
    def __init__(self, home: Path, options: ServeOptions, say: Callable[[str], None]) -> None:
        self._home, self._options, self._say = home, options, say
        self._host = EVERYWHERE if options.to_lab else LOOPBACK
        self._authority = load_authority(home / LAB / "authority.pem")
        self._tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self._browsers = BrowserSeats(options.seats, self._authority.public_pem, home)
        self._web = listen(self._host, options.port, "--port")
        self._port: int = self._web.getsockname()[1]
        self._ssh: tuple[SshSeats, socket.socket] | None = None
        self._why_no_ssh = ""
        if options.ssh_port is not None:
            try:
                self._ssh = SshSeats(home, options.seats), listen(self._host, options.ssh_port, "--ssh-port")
            except (PrecisError, OSError) as error:  # browsers can still be served
                self._why_no_ssh = str(error)

    async def run(self) -> None:
        """Until it is told to stop. Every seat then saves and closes."""
        stop, presence = asyncio.Event(), Presence(self._home, is_server=True)
        for each in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(each, stop.set)
        async with AsyncExitStack() as stack:
            await _open(stack, self._browsers.application(), self._web, self._tls)
            if self._options.redirect_port is not None:
                await self._redirect(stack, self._options.redirect_port)
            if self._ssh:
                stack.callback(asyncio.create_task(self._ssh[0].serve(self._ssh[1])).cancel)
            while not stop.is_set():
                with suppress(OSError):  # such as no memory just now
                    self._follow_addresses()
                    presence.ensure_worker()
                if self._ssh:
                    self._ssh[0].reap()
                with suppress(asyncio.TimeoutError):
                    await asyncio.wait_for(stop.wait(), _LOOK_SECONDS)

    async def _redirect(self, stack: AsyncExitStack, port: int) -> None:
        try:
            await _open(stack, self._browsers.redirection(self._port), listen(self._host, port, "--redirect-port"))
        except PrecisError as error:
            self._say(f"Addresses must be typed with https://. {error}")

    def _follow_addresses(self) -> None:
        """A box may get its address late, or a new one each day."""
        addresses = [*(lab_addresses() if self._options.to_lab else ()), LOOPBACK]
        names = host_names()
        if (hosts := [*names, *addresses]) != self._browsers.hosts:
            self._authority.vouch(self._tls, names, addresses)
            self._browsers.hosts = hosts
            directions = self._directions(addresses[:-1] or addresses)
            try:
                private_file(self._home / LAB_NOTE).write_text(directions, encoding="utf-8")
            finally:  # even if the disk is full
                self._say(directions)

    def _directions(self, addresses: list[str]) -> str:
        sites = [f"https://{address}" + ("" if self._port == 443 else f":{self._port}") for address in addresses]
        lines = [f"In a browser: {site}" for site in sites]
        lines += [f"Certificate to trust: {sites[0]}{CERTIFICATE}", f"Its SHA-256: {self._authority.fingerprint}"]
        if self._ssh:
            seats, port = self._ssh[0], self._ssh[1].getsockname()[1]
            lines += [f"Over SSH: ssh -p {port} {seats.user}@{address}" for address in addresses]
            lines += [f"Its host key: {seats.fingerprint}"]
            lines += [f"SSH needs a key that is listed in {seats.keys}"] * seats.needs_key
        elif self._why_no_ssh:
            lines += [f"{NO_SSH} {self._why_no_ssh}"]
        if not self._options.to_lab:
            lines += ["Only this machine can connect. To let the lab in, add --lab."]
        elif addresses == [LOOPBACK]:
            lines += ["The box has no address on a private network yet. Check its cable."]
        return "\n".join([*lines, f"At most {self._options.seats} seats, besides the box's own."])


class _FaultLog(logging.Handler):
    """The libraries' own messages can quote what was typed."""

    def __init__(self, home: Path) -> None:
        super().__init__(logging.ERROR)
        self._home = home

    def emit(self, record: logging.LogRecord) -> None:
        if record.exc_info and (error := record.exc_info[1]):
            with suppress(OSError):
                log_fault(self._home, "lab", error)


async def _open(
    stack: AsyncExitStack, app: web.Application, listener: socket.socket, tls: ssl.SSLContext | None = None
) -> None:
    runner = web.AppRunner(app, access_log=None, keepalive_timeout=30)
    await runner.setup()
    stack.push_async_callback(runner.cleanup)
    await web.SockSite(runner, listener, ssl_context=tls).start()


def serve_lab(home: Path, options: ServeOptions, say: Callable[[str], None]) -> None:
    with suppress(DamagedStoreError):  # the seats will offer a backup
        Store(home).close()
    with translate_store_errors(home):
        (home / LAB).mkdir(mode=0o700, exist_ok=True)
        lock = take_lock(home / LAB_LOCK)
    if lock is None:
        raise PrecisError(f"Précis is already serving {home}. To see where, run: precis doctor")
    os.environ["PRECIS_HOME"] = str(home)  # seats start in another folder
    logging.getLogger().addHandler(_FaultLog(home))
    with lock:
        asyncio.run(Lab(home, options, say).run())
