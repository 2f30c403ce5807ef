"""`durero serve`."""

import sys
from contextlib import suppress
from typing import Annotated

from typer import Option

from constructions.language import say
from durero.options import Lang, Language
from durero.terminal import emit, remark, session


def serve(
    port: Annotated[
        int, Option(metavar="P", min=0, max=65535, help="The port. 0 takes any free one.")
    ] = 1514,
    host: Annotated[
        str,
        Option(metavar="ADDRESS", help="Where to listen. 0.0.0.0 lets the whole network in."),
    ] = "127.0.0.1",
    lang: Lang = Language.EN,
) -> None:
    """Build, solve and play magic squares in the browser.

    Example: durero serve --port 8080
    """
    with session(lang):
        from durero.web import guards, server

        with server.listen(host, port) as listener, suppress(KeyboardInterrupt):
            address = server.address(listener)
            if lang is not Language.EN:
                address += f"#/build?lang={lang}"
            if not guards.is_loopback(host):
                remark(say("Anyone who can reach this machine can use the page: it has no login."))
            emit(say("Open {address} in your browser. Ctrl-C stops the server.", address=address))
            sys.stdout.flush()
            server.run(listener, host)
