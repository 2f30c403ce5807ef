"""Run each command of an installed Durero once, in the current folder."""

import json
import socket
import subprocess
import sys
import time
from importlib.resources import files
from pathlib import Path
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener

from constructions import magic

BIN = Path(sys.executable).parent
EXAMPLES = Path(str(files("puzzles"))) / "examples"


def run(*command: object, stdin: str = "") -> subprocess.CompletedProcess[str]:
    words = [str(BIN / str(command[0])), *map(str, command[1:])]
    done = subprocess.run(words, input=stdin, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, (words, done.stdout, done.stderr)
    return done


def check_kernels_are_cached() -> None:
    rows = magic(9).astype(str)
    rows[::2], rows[:, ::2] = ".", "."
    puzzle = "\n".join(" ".join(row) for row in rows)
    assert "Compiling" in run("solve", "--engine", "exact", stdin=puzzle).stderr
    assert "Compiling" not in run("solve", "--engine", "exact", stdin=puzzle).stderr
    run("solve", stdin=puzzle)


def check_the_page() -> None:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with subprocess.Popen([BIN / "durero", "serve", "--port", str(port)]) as server:
        try:
            for _ in range(300):
                try:
                    page = build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/").read()
                    break
                except URLError:
                    time.sleep(0.1)
            assert b"Durero" in page
        finally:
            server.terminate()


assert BIN.parent in EXAMPLES.parents, "this is not the installed package"
square = run("solve", EXAMPLES / "durero.txt", "--explain", "--lang", "es").stdout
assert "única" in square
assert "Dürer" in run("durero", "verify", stdin=square).stdout
run("solve", EXAMPLES / "durero.txt", "--engine", "cpsat", "-o", "square.png")
run("durero", "verify", stdin=run("durero", "construct", 10, "--steps").stdout)
assert json.loads(run("durero", "count", 4, "--json").stdout)["distinct"] == 880
puzzle = run("durero", "generate", "--order", 5, "--level", "hard").stdout
assert json.loads(run("solve", "--json", stdin=puzzle).stdout)["unique"]
run("durero", "book", min(EXAMPLES.glob("*.toml")), "-o", "book.pdf")
assert Path("book.pdf").read_bytes().startswith(b"%PDF")
check_kernels_are_cached()
check_the_page()
print(f"Every command works from {BIN.parent.name}, on Python {sys.version.split()[0]}.")
