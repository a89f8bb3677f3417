"""`courtroom serve`: the dashboard."""

from argparse import Namespace

from courtroom.cli.console import Subparsers
from courtroom.errors import CourtroomError


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("serve", help="open the dashboard")
    parser.add_argument("--port", type=int, metavar="N", help="default: 8501, or the next that is free")
    parser.add_argument(
        "--host", default="127.0.0.1", metavar="ADDRESS", help="default: this machine only. Any other needs sign-in"
    )
    parser.set_defaults(run=run)


def run(options: Namespace) -> int:
    from courtroom.ui.serving.sharing import read_settings, settings_file, sharing_for

    if options.port is not None and not 0 < options.port < 2**16:
        raise CourtroomError(f"--port {options.port}: a port is a number from 1 to 65535.")
    settings = read_settings()
    try:
        sharing = sharing_for(options.host, settings)
    except CourtroomError as error:
        raise CourtroomError(f"{error} The file is {settings_file()}.") from error

    from courtroom.ui.serving.launch import serve

    serve(options.host, options.port, settings_file(), sharing.public_host if sharing else None)
    return 0
