from contextlib import suppress

import click

from appliance.cli.output import say


@click.command()
@click.option("--once", is_flag=True, help="Score what is waiting, then stop.")
@click.option("--with-seats", is_flag=True, help="Stop when the last seat closes.")
def worker(once: bool, with_seats: bool) -> None:
    """Score students' attempts as they arrive, and take the automatic backups. The first seat starts this by itself."""
    from appliance.classroom.box import Box
    from appliance.classroom.lanes import Lane
    from appliance.classroom.packs import is_rescoring
    from appliance.classroom.store import Store, StoreError
    from appliance.classroom.worker import run_worker, seats_are_gone
    from appliance.errors import PrecisError
    from appliance.transfer.upkeep import Upkeep

    def is_done() -> bool:
        if once:
            return not is_rescoring(store.home) or bool(Box(store).worker_fault)
        return with_seats and seats_are_gone(store)

    def should_stop() -> bool:
        with suppress(StoreError):
            if is_done() or store.is_replaced:
                return True
        upkeep.when_idle()
        return False

    while True:  # once more after each restore, with nothing remembered of the old store
        store = Store()
        upkeep = Upkeep(store)
        if not run_worker(store, until=should_stop, lane=Lane.BOTH if once else Lane.QUICK):
            say("A worker is already running, and will score all that waits.")
            return
        if is_done():
            break
    upkeep.finish()
    if fault := Box(store).worker_fault:
        raise PrecisError(fault)
