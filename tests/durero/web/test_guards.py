import asyncio
import socket

import pytest
from starlette.responses import Response

from durero.web import capacity
from durero.web.guards import Guard

JSON = {"Content-Type": "application/json"}


def status_behind_guard(listening_on, host):
    """The guard alone, with no socket."""
    sent = []

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "method": "GET", "headers": [(b"host", host.encode())]}
    asyncio.run(Guard(Response(), listening_on)(scope, None, send))
    return sent[0]["status"]


@pytest.mark.parametrize(
    ("host", "on_loopback", "when_open"),
    [
        ("localhost:1514", 200, 200),
        ("LOCALHOST", 200, 200),
        ("127.0.0.1:1514", 200, 200),
        ("[::1]:1514", 200, 200),
        ("192.0.2.7:1514", 400, 200),
        (f"{socket.gethostname()}.local", 400, 200),
        ("example.test", 400, 400),
        ("localhost.example.test", 400, 400),
        ("example.test@localhost", 400, 400),
        ("[::1", 400, 400),
        ("", 400, 400),
    ],
)
def test_the_host_header(host, on_loopback, when_open):
    assert status_behind_guard("127.0.0.1", host) == on_loopback
    assert status_behind_guard("0.0.0.0", host) == when_open


@pytest.mark.parametrize(("host", "status"), [("aula.test:1514", 200), ("otra.aula.test", 400)])
def test_a_server_opened_under_a_name_takes_that_name(host, status):
    assert status_behind_guard("Aula.test", host) == status


def test_the_real_server_checks_the_host(server):
    assert server.http.get("/", headers={"Host": "example.test"}).status_code == 400


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://example.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_a_post_from_another_site_is_refused(server, headers):
    assert server.http.post("/api/construct", json={"order": 3}, headers=headers).status_code == 403


def test_a_form_cannot_post(server):
    assert server.http.post("/api/construct", data={"order": "3"}).status_code == 415


@pytest.mark.parametrize("path", ["/", "/static/main.js", "/api/site", "/nowhere"])
def test_every_answer_has_the_policy(server, path):
    headers = server.http.get(path).headers
    assert headers["Content-Security-Policy"].startswith("default-src 'none'")
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["X-Content-Type-Options"] == "nosniff"


def test_a_body_is_taken_up_to_the_limit_however_it_is_sent(server):
    body = b'{"order": 3}'.ljust(capacity.BODY_BYTES)
    assert server.http.post("/api/construct", content=body, headers=JSON).status_code == 200
    for content in (body + b" ", iter([body, b" "])):
        refused = server.http.post("/api/construct", content=content, headers=JSON)
        assert refused.status_code == 413
        assert "64 KB" in refused.json()["message"]


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"[]",
        b"\xff\xfe\x00",
        b"[" * 50_000,
        b'{"order": ' + b"9" * 60_000 + b"}",
        b'{"puzzle": ' + b"[" * 700 + b"]" * 700 + b"}",
        b'{"puzzle": "\\ud800 1\\n2 3"}',
        b'{"puzzle": [[NaN, {}], [1e999, true]]}',
        b'{"order": 3, "lang": []}',
    ],
    ids=range(9),
)
def test_a_malformed_body_gets_a_message(server, body):
    refused = server.http.post("/api/solve", content=body, headers=JSON)
    assert (refused.status_code, refused.json()["status"]) == (400, "error")
