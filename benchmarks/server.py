"""How fast the server builds a square while 20 clients ask for a search that times out.

    python benchmarks/server.py [--clients 20] [--seconds 20]

The peer is the same server with nothing else to do, in the same run. Everything is on loopback.
"""

import argparse
import json
import re
import statistics
import subprocess
import sys
import time
from contextlib import ExitStack
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

import psutil

HOST = "127.0.0.1"
ENDLESS = {"order": 6, "count": True}
BUILD = {"order": 25, "page": True}
PAUSE = 0.05


def send(port: int, route: str, fields: dict[str, Any] | None = None) -> HTTPConnection:
    connection = HTTPConnection(HOST, port, timeout=300)
    if fields is None:
        connection.request("GET", f"/api/{route}")
    else:
        headers = {"Content-Type": "application/json"}
        connection.request("POST", f"/api/{route}", json.dumps(fields), headers)
    return connection


def ask(port: int, route: str, fields: dict[str, Any] | None = None) -> Any:
    connection = send(port, route, fields)
    try:
        return json.load(connection.getresponse())
    finally:
        connection.close()


def searches(port: int) -> int:
    load = ask(port, "status")["search"]
    return int(load["running"] + load["waiting"])


def wait_for_searches(port: int, count: int) -> float:
    started = time.perf_counter()
    while searches(port) != count:
        if time.perf_counter() - started > 300:
            sys.exit(f"the server never came to {count} searches")
        time.sleep(0.01)
    return time.perf_counter() - started


def time_builds(port: int, seconds: float) -> list[float]:
    times: list[float] = []
    end = time.perf_counter() + seconds
    while (started := time.perf_counter()) < end:
        if ask(port, "construct", BUILD).get("status") != "solved":
            sys.exit("a build failed")
        times.append(time.perf_counter() - started)
        time.sleep(PAUSE)
    return times


def computing(server: psutil.Process) -> int:
    workers = server.children(recursive=True)
    for worker in workers:
        worker.cpu_percent()
    time.sleep(1)
    return sum(worker.cpu_percent() > 5 for worker in workers)


def measure(port: int, server: psutil.Process, clients: int, seconds: float) -> None:
    wait_for_searches(port, 0)  # The kernels are compiled, or loaded.
    time_builds(port, 1)
    idle = time_builds(port, seconds / 4)
    with ExitStack() as stack:
        for _ in range(clients):
            stack.callback(send(port, "solve", ENDLESS).close)
        wait_for_searches(port, clients)
        loaded = time_builds(port, seconds)
        unserved, busy = searches(port), computing(server)
    stopping = wait_for_searches(port, 0)

    print(f"Building order {BUILD['order']} with its steps and badges, in milliseconds")
    print(f"{'':24}{'requests':>9}{'median':>9}{'slowest':>9}")
    for name, times in (("idle", idle), (f"{clients} searching clients", loaded)):
        median, slowest = statistics.median(times) * 1000, max(times) * 1000
        print(f"{name:24}{len(times):9}{median:9.0f}{slowest:9.0f}")
    print(f"median under load / idle: {statistics.median(loaded) / statistics.median(idle):.2f}")
    print(f"at the end, {unserved} searches were unanswered and {busy} workers computing")
    print(f"{stopping:.2f} s after the clients left, {computing(server)} workers were computing")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=20, help="how long the load lasts")
    options = parser.parse_args()
    command = [str(Path(sys.executable).with_name("durero")), "serve", "--port", "0"]
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout is not None
            port = int(re.findall(r":(\d+)/", process.stdout.readline())[0])
            ask(port, "construct", BUILD)
            print(f"from the command to the first square: {time.perf_counter() - started:.2f} s")
            server = psutil.Process(process.pid)
            measure(port, server, options.clients, options.seconds)
            workers = server.children(recursive=True)
        finally:
            process.terminate()
    print(f"workers left after the server stopped: {sum(x.is_running() for x in workers)}")


if __name__ == "__main__":
    main()
