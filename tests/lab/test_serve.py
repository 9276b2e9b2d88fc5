"""`precis serve` on loopback."""

import ssl
import subprocess
from contextlib import AsyncExitStack
from ipaddress import ip_address

import aiohttp
import pytest
from cryptography import x509

from appliance.errors import PrecisError
from appliance.store.home import LOG, read_note
from scripts.proofs.driving import FEEDBACK, HAND_IN, PRECIS, SIGN_IN, in_browser, served, summary, until
from tui.lab.addresses import is_private, listen
from tui.lab.certificate import load_authority


def draft(store, student):
    return store.value("SELECT text FROM drafts WHERE student_id = ?", student + 1)


async def test_seats_are_capped_and_keep_their_drafts_however_they_end(store):
    with served(store.home, "--no-ssh", "--seats", "1") as lab:
        async with in_browser(lab.site, lab.authority) as first:
            await first.open_lesson(0)
            async with in_browser(lab.site, lab.authority) as second:
                await second.send("", "is full")
                await second.closed
            await first.send("Hot lava", "2 words")
        await until(lambda: not lab.seats())
        assert draft(store, 0) == "Hot lava"

        lab.workers()[0].kill()
        async with in_browser(lab.site, lab.authority) as third:
            await third.open_lesson(1)
            await third.paste(summary(1))
            await third.send(HAND_IN, FEEDBACK)
            await third.send("Zebra", "Zebra")
            family = lab.family()
            lab.process.kill()
            await until(lambda: not any(each.is_running() and each.status() != "zombie" for each in family))
        assert draft(store, 1).endswith("Zebra")
    assert read_note(store.home / LOG) == ""


async def test_only_the_boxs_own_page_opens_a_seat_and_only_with_tls(store):
    with listen("127.0.0.1", 0, "") as free:
        plain = free.getsockname()[1]
    async with AsyncExitStack() as stack:
        lab = stack.enter_context(served(store.home, "--no-ssh", "--redirect-port", str(plain)))
        tls = ssl.create_default_context(cadata=lab.authority)
        tls.verify_flags |= ssl.VERIFY_X509_STRICT
        client = await stack.enter_async_context(aiohttp.ClientSession(connector=aiohttp.TCPConnector(ssl=tls)))
        for origin in (None, "null", "https://other.example", "https://127.0.0.1:1", lab.site.replace("https", "http")):
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await client.ws_connect(f"{lab.site}/ws", origin=origin)
        assert (await client.get(lab.site, headers={"Host": "other.example"})).status == 403
        assert "frame-ancestors 'none'" in (await client.get(lab.site)).headers["Content-Security-Policy"]
        assert (await client.get(f"http://127.0.0.1:{plain}/ws", allow_redirects=False)).headers["Location"] == lab.site
        assert await (await client.get(f"http://127.0.0.1:{plain}/precis.crt")).text() == lab.authority
        assert lab.seats() == []

        for nonsense in ("Lava flow", "[]", '["stdin", 5]', '["resize", {"width": "Lava flow"}]'):
            async with client.ws_connect(f"{lab.site}/ws?width=-5&height=99999", origin=lab.site) as socket:
                await socket.send_str(nonsense)
                async for _ in socket:
                    pass
                assert socket.close_code == aiohttp.WSCloseCode.OK
        async with in_browser(lab.site, lab.authority) as seat:
            await seat.send("", SIGN_IN)
        again = subprocess.run([*PRECIS, "serve", "--port", "0"], capture_output=True, text=True)
        assert (again.returncode, "already serving" in again.stderr) == (2, True)
    assert read_note(store.home / LOG) == ""


def test_a_port_in_use_is_named():
    with listen("127.0.0.1", 0, "") as taken, pytest.raises(PrecisError, match=r"another program.*--port"):
        listen("127.0.0.1", taken.getsockname()[1], "--port")


def test_the_authority_is_private_lasting_and_good_for_no_address_on_the_internet(tmp_path):
    authority = load_authority(path := tmp_path / "authority.pem")
    assert load_authority(path).fingerprint == authority.fingerprint
    assert path.stat().st_mode & 0o077 == 0
    limits = authority.certificate.extensions.get_extension_for_class(x509.NameConstraints).value.permitted_subtrees
    assert {limit.value for limit in limits if isinstance(limit, x509.DNSName)} == {"localhost", "local"}
    for address, allowed in (("192.168.1.9", True), ("203.0.113.9", False)):
        networks = (limit.value for limit in limits if isinstance(limit, x509.IPAddress))
        assert any(ip_address(address) in network for network in networks) is is_private(address) is allowed
    path.write_text("spoilt")
    with pytest.raises(PrecisError, match="Delete it"):
        load_authority(path)
