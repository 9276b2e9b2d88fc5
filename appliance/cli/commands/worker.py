from contextlib import suppress

import click

from appliance.cli.output import say


@click.command()
@click.option("--once", is_flag=True, help="Score what is waiting, then stop.")
@click.option("--with-seats", is_flag=True, help="Stop when the last seat closes.")
def worker(once: bool, with_seats: bool) -> None:
    """Score students' attempts as they arrive, and take the automatic backups. The first seat starts this by itself."""
    from appliance.classroom.box import Box
    from appliance.errors import PrecisError
    from appliance.store.database import Store
    from appliance.store.faults import StoreError
    from appliance.transfer.backup_scheduler import BackupScheduler
    from appliance.worker.lanes import Lane
    from appliance.worker.loop import run_worker, seats_are_gone
    from appliance.worker.packs import is_rescoring

    def is_done() -> bool:
        if once:
            return not is_rescoring(store.home) or bool(Box(store).worker_fault)
        return with_seats and seats_are_gone(store)

    def should_stop() -> bool:
        with suppress(StoreError):
            if is_done() or store.is_replaced:
                return True
        scheduler.when_idle()
        return False

    while True:  # once more after each restore, with nothing remembered of the old store
        store = Store()
        scheduler = BackupScheduler(store)
        if not run_worker(store, until=should_stop, lane=Lane.BOTH if once else Lane.QUICK):
            say("A worker is already running, and will score all that waits.")
            return
        if is_done():
            break
    scheduler.finish()
    if fault := Box(store).worker_fault:
        raise PrecisError(fault)
