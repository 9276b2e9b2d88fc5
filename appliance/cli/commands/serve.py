import click

from appliance.cli.output import say

_PORT = click.IntRange(0, 65535)


@click.command(context_settings={"show_default": True})
@click.option("--lab", is_flag=True, help="Let in other machines on the school's network, not just this one.")
@click.option("--seats", type=click.IntRange(1, 200), default=40, help="The most that can be open, besides the box's.")
@click.option("--port", type=_PORT, default=8443, help="For browsers, with TLS. 0 takes any that is free.")
@click.option("--redirect-port", type=_PORT, help="Send browsers that ask here without TLS on to --port.")
@click.option("--ssh-port", type=_PORT, default=2222, help="For SSH.")
@click.option("--no-ssh", is_flag=True, help="Serve browsers only.")
def serve(lab: bool, seats: int, port: int, redirect_port: int | None, ssh_port: int, no_ssh: bool) -> None:
    """Run the worker, and serve seats to browsers and over SSH. For a seat at the box itself, run `precis`."""
    from appliance.store.home import default_home
    from tui.lab.serving import ServeOptions, serve_lab

    serve_lab(default_home(), ServeOptions(lab, seats, port, None if no_ssh else ssh_port, redirect_port), say)
