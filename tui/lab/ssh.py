"""Seats over SSH. Each connection gets an OpenSSH server of its own, run as this user, that can start only a seat."""

import asyncio
import os
import pwd
import shlex
import shutil
import socket
import subprocess
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil  # type: ignore[import-untyped]

from appliance.classroom.people.guesses import PEER
from appliance.errors import PrecisError
from appliance.store.saving import save_note
from appliance.worker.presence import LAB
from tui.lab.addresses import is_private
from tui.lab.browser import SPARE_CONNECTIONS
from tui.lab.seat import seat_command

_INHERITED = ("PYTHONPATH", "TZ")  # sshd empties the environment
_RULES = {
    "DisableForwarding": "yes",
    "PermitTunnel": "no",
    "PermitUserRC": "no",
    "MaxSessions": "1",
    "LoginGraceTime": "30",
    "ClientAliveInterval": "5",  # a silent client is dropped after about 20 seconds
    "ClientAliveCountMax": "3",
    "UseDNS": "no",
    "ListenAddress": "127.0.0.1",  # unused, but the default has the C library probe its routes
    "UsePAM": "no",
    "KbdInteractiveAuthentication": "no",
    "PermitEmptyPasswords": "yes",
    "PermitRootLogin": "yes",  # AllowUsers names the one user
    "StrictModes": "no",  # the keys are in the store's private folder, whatever lies above it
    "PrintMotd": "no",
    "PrintLastLog": "no",
}


class SshSeats:
    def __init__(self, home: Path, most: int) -> None:
        """Raises if OpenSSH cannot serve here."""
        self._home, self._most = home, most
        self._servers: list[subprocess.Popen[bytes]] = []
        account = pwd.getpwuid(os.getuid())
        self.user, self.keys = account.pw_name, home / LAB / "authorized_keys"
        # The installed service shows sshd an account with no password. Signing in is then left to the classroom.
        self.needs_key = bool(account.pw_passwd)
        self._host_key = home / LAB / "ssh_host_key"
        sshd = shutil.which("sshd", path=f"{os.environ.get('PATH', '')}:/usr/sbin")
        if sshd is None:
            raise PrecisError("OpenSSH's server is not installed. Install the package openssh-server.")
        self._sshd = Path(sshd).absolute()
        if not self._host_key.exists():
            with TemporaryDirectory() as scratch:  # so that a power cut leaves a whole key, or none
                _run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", "precis", "-f", f"{scratch}/key")
                save_note(self._host_key, Path(scratch, "key").read_text(encoding="ascii"))
        _run(*self._command(""), "-t")
        self.fingerprint = _run("ssh-keygen", "-l", "-f", self._host_key).split()[1]

    async def serve(self, listener: socket.socket) -> None:
        try:
            while True:
                with suppress(OSError):
                    connection, (peer, _) = await asyncio.get_running_loop().sock_accept(listener)
                    with connection:
                        self._admit(connection, peer)
                await asyncio.sleep(0.01)
        finally:
            listener.close()
            self._hang_up()

    def reap(self) -> None:
        self._servers = [server for server in self._servers if server.poll() is None]

    def _hang_up(self) -> None:
        """sshd forks once. Each seat then loses its terminal, saves and ends."""
        self.reap()
        for server in self._servers:
            for process in (*psutil.Process(server.pid).children(), server):
                with suppress(psutil.Error):
                    process.terminate()

    def _admit(self, connection: socket.socket, peer: str) -> None:
        self.reap()
        if is_private(peer) and len(self._servers) < self._most + SPARE_CONNECTIONS:
            connection.setblocking(True)
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            command, end = [*self._command(peer), "-i"], connection.fileno()
            self._servers.append(
                subprocess.Popen(command, stdin=end, stdout=end, stderr=subprocess.DEVNULL, start_new_session=True)
            )

    def _command(self, peer: str) -> list[str | Path]:
        inherited = (f"{name}={os.environ[name]}" for name in _INHERITED if name in os.environ)
        seat = ["env", *inherited, f"PRECIS_HOME={self._home}", f"{PEER}={peer}", *seat_command(self._most)]
        rules = _RULES | {
            "AllowUsers": self.user,
            "AuthorizedKeysFile": '"{}"'.format(str(self.keys).replace("%", "%%")),
            "PasswordAuthentication": "no" if self.needs_key else "yes",
            "ForceCommand": f"cd / && exec {shlex.join(seat)}",
        }
        options = (f"-o{name}={value}" for name, value in rules.items())
        return [self._sshd, "-e", "-f", os.devnull, "-h", self._host_key, *options]


def _run(*command: str | Path) -> str:
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False)
    except OSError as error:
        raise PrecisError(f"{command[0]} did not run: {error.strerror}. Install the package openssh-server.") from error
    if done.returncode:
        cause = done.stderr.strip() or "it gave no reason"
        raise PrecisError(
            f"{command[0]} failed: {cause}. Run Précis as an ordinary user, with openssh-server installed."
        )
    return done.stdout
