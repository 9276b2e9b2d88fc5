from pathlib import Path

import click

from appliance.cli.output import PATH, say

_EARLIER = "Earlier results stand. To score them again, run: precis pack rescore"


@click.group()
def pack() -> None:
    """Choose the model pack that scores the classroom's summaries."""


@pack.command()
@click.argument("folder", type=PATH)
def install(folder: Path) -> None:
    """Check the pack in FOLDER, copy it to the box, and score with it from now on."""
    from appliance.store.database import Store
    from appliance.transfer.pack_install import install_pack

    say(f"Pack {install_pack(Store().home, folder)} is in use. {_EARLIER}")


@pack.command()
def reset() -> None:
    """Go back to the pack that came with Précis."""
    from appliance.store.database import Store
    from appliance.transfer.pack_install import use_shipped_pack

    use_shipped_pack(Store().home)
    say(f"The pack that came with Précis is in use. {_EARLIER}")


@pack.command()
def rescore() -> None:
    """Have the worker score again the summaries that other models scored. Teachers' marks stay."""
    from appliance.store.database import Store
    from appliance.worker.packs import ask_for_rescoring

    ask_for_rescoring(Store().home)
    say("The worker will score them between students' hand-ins. If no seat is open, run: precis worker --once")
