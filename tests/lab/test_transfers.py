"""What the server lets through between a page and its seat."""

import io
import ssl

import aiohttp

from scripts.proofs.driving import PASSWORD, SIGN_IN, in_browser, served, until


async def test_a_file_passes_only_while_its_own_seat_asks_for_it(store):
    with served(store.home, "--no-ssh") as lab:
        connector = aiohttp.TCPConnector(ssl=ssl.create_default_context(cadata=lab.authority))
        async with (
            aiohttp.ClientSession(lab.site, connector=connector) as client,
            in_browser(lab.site, lab.authority) as teacher,
            in_browser(lab.site, lab.authority) as other,
        ):

            async def status(seat, name="7B.csv", data=b"name\nZoe Park\n", method="PUT"):
                headers = {"Precis-Seat": seat.told["seat"]["token"]} if seat else {}
                async with client.request(method, "/file", params={"name": name}, data=data, headers=headers) as answer:
                    return answer.status

            await other.send("", SIGN_IN)
            await teacher.send("", SIGN_IN)
            await teacher.send(f"Teacher\r{PASSWORD}\r", "Sign out")
            assert await status(teacher) == 403
            await teacher.send("4", "Username")
            await teacher.send("i", "This computer")
            await teacher.send("\r", "Choose your file")
            await until(lambda: teacher.told["state"]["transfer"])
            assert str(store.home) not in str(teacher.told)
            assert [await status(None), await status(other), await status(teacher, method="GET")] == [403] * 3
            assert await status(teacher, "photo.png") == 400
            assert (
                await status(teacher, data=io.BytesIO(bytes(teacher.told["state"]["transfer"]["most_bytes"] + 1)))
                == 400
            )
            assert await status(teacher, "../lists/7B.csv") == 200
            await teacher.send("", "Zoe Park")
            assert len(list(store.home.glob("transfers/*/*/7B.csv"))) == 1
            await teacher.send("\x11", SIGN_IN)
            await until(lambda: not list(store.home.glob("transfers/*/*")))
            assert await status(teacher) == 403
