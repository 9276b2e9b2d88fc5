import click

from appliance.cli.output import say


@click.command()
@click.option("--once", is_flag=True, help="Score what is waiting, then stop.")
@click.option("--with-seats", is_flag=True, help="Stop when the last seat closes.")
def worker(once: bool, with_seats: bool) -> None:
    """Score students' attempts as they arrive. The first seat starts this by itself."""
    from appliance.classroom.box import Box
    from appliance.classroom.store import Store
    from appliance.classroom.worker import run_worker, seats_are_gone
    from appliance.errors import PrecisError

    store = Store()
    if not run_worker(store, until=lambda: once or (with_seats and seats_are_gone(store))):
        say("A worker is already running, and will score all that waits.")
    elif fault := Box(store).worker_fault:
        raise PrecisError(fault)
