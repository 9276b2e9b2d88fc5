"""Files between a browser and its seat. Only what the seat is asking for or offering just now can pass."""

import shutil
from pathlib import Path

from aiohttp import web

from tui.browser import Download, Reply, Upload
from tui.lab.session import Session

_MEGABYTE = 1_000_000
_LONGEST_STEM = 50  # characters, which fit a file's name in any script
_OVER = "That is no longer open. Close this, and start again."


async def receive_file(session: Session, request: web.Request) -> web.Response:
    upload = session.state.transfer
    if not isinstance(upload, Upload):
        raise web.HTTPForbidden(text=_OVER)
    name = Path(request.query.get("name", "").replace("\0", ""))
    if name.suffix.lower() not in upload.suffixes:
        raise web.HTTPBadRequest(text=f"Choose a file whose name ends in one of these: {' '.join(upload.suffixes)}")
    if request.content_length is None or "Content-Encoding" in request.headers:
        raise web.HTTPLengthRequired()
    if request.content_length > upload.most_bytes:
        raise web.HTTPBadRequest(text=f"That file is too large. The most is {upload.most_bytes // _MEGABYTE:,} MB.")
    path = Path(upload.folder, name.stem[:_LONGEST_STEM] + name.suffix)
    try:
        if any(path.parent.iterdir()):
            raise web.HTTPConflict(text="Another file is already on its way. Wait, and try again.")
        if request.content_length > shutil.disk_usage(path.parent).free / 2:  # students' drafts need the rest
            raise web.HTTPInsufficientStorage(text="Précis has no room for that file. Its disk is nearly full.")
        await _store(request, path)
    except OSError as error:
        raise web.HTTPInsufficientStorage(text="The file did not arrive whole. Try again.") from error
    if session.state.transfer != upload:
        raise web.HTTPForbidden(text=_OVER)
    session.reply(Reply(file=path.name))
    return web.Response()


async def _store(request: web.Request, path: Path) -> None:
    try:
        with path.open("xb") as file:
            async for chunk in request.content.iter_any():
                file.write(chunk)
    except BaseException:
        path.unlink(missing_ok=True)
        raise


def send_file(session: Session, request: web.Request) -> web.FileResponse:
    download, name = session.state.transfer, request.query.get("name")
    if not isinstance(download, Download) or name not in (download.file, *download.pages):
        raise web.HTTPForbidden(text=_OVER)
    headers = {"Content-Type": "application/octet-stream", "Cache-Control": "no-store"}
    return web.FileResponse(Path(download.folder, name or ""), headers=headers)
