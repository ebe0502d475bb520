"""The `pvmart serve` command."""

import errno
import logging
import os
import secrets
import socket
from pathlib import Path

import click

from pvmart.errors import InputError
from pvmart.warehouse import warehouse_path

_HOST, _USUAL_PORT = "127.0.0.1", 8765
_LARGEST_REQUEST = 2**16


@click.command()
@click.argument("warehouse", required=False, type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    help=f"The port to listen on. Default: {_USUAL_PORT}, or any that is free.",
)
def serve(warehouse: Path | None, port: int | None) -> None:
    """Serve the workbench to a browser on this machine."""
    # Loading these would slow every other command.
    import waitress

    from pvmart.serve.app import create_app

    os.umask(0o077)
    token = secrets.token_urlsafe(24)
    with _listen(port) as listener:
        port = listener.getsockname()[1]
        app = create_app(warehouse or warehouse_path(), token, port)
        # It would complain whenever a request waits its turn.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        click.echo(f"Open http://{_HOST}:{port}/?token={token}\nCtrl+C stops the workbench.")
        waitress.serve(app, sockets=[listener], threads=8, max_request_body_size=_LARGEST_REQUEST)


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server((_HOST, _USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None and error.errno == errno.EADDRINUSE:
            return _listen(0)
        raise InputError(f"Port {port} cannot be used: {os.strerror(error.errno or 0)}.") from None
