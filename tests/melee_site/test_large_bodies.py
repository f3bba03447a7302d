"""A body that is too large is refused as soon as that is known, and never reaches a view."""

import asyncio
import socket

import pytest
from asgiref.testing import ApplicationCommunicator
from hall import Visitor

from melee_site.pages import Pages

MB = 2**20


def answer_to(server, path, headers, body=b""):
    """What the server says while the rest of the body is still to come."""
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall(f"POST {path} HTTP/1.1\r\nHost: hall.test\r\n{headers}\r\n\r\n".encode() + body)
        return connection.recv(1000).decode()


def chunks(size):
    return b"10000\r\n%s\r\n" % (b"x" * 0x10000) * (size // 0x10000)


def test_each_address_refuses_what_passes_its_own_limit_before_the_body_has_come(server):
    limits = {
        "/plan/fit/?players=9": 4,
        "/e/abc/players/import/": 10,
        "/events/load/": 16,
        "/join/": 1,
        "/no": 1,
    }
    for path, limit in limits.items():
        for answer in (
            answer_to(server, path, f"Content-Length: {100 * MB}"),
            answer_to(server, path, f"Content-Length: {100 * MB}\r\nExpect: 100-continue"),
            answer_to(server, path, "Transfer-Encoding: chunked", chunks(limit * MB + MB // 8)),
        ):
            assert answer.startswith("HTTP/1.1 413 ")
            assert answer.endswith(f"larger than {limit} MB, which is the most that can be sent here.")


def test_a_client_that_sends_it_all_gets_the_refusal_and_a_small_chunked_body_is_read(server):
    visitor = Visitor(server)
    visitor.get("/join/")
    assert visitor.http.post("/plan/fit/", files={"record": b"x" * (20 * MB)}).status_code == 413
    headers = {
        "X-CSRFToken": visitor.http.cookies["melee_csrf"],
        "Content-Type": "application/x-www-form-urlencoded",
    }
    answer = visitor.http.post("/join/", content=iter([b"code=", b"nothing"]), headers=headers)
    assert 'value="nothing"' in answer.text


def test_a_broken_form_is_left_for_django_to_judge(server):
    """Twisted would answer it with a bare 400, after parsing it on the event loop."""
    answer = answer_to(
        server, "/health/", "Content-Type: multipart/form-data; boundary=b\r\nContent-Length: 4", b"junk"
    )
    assert "x-robots-tag" in answer.lower()


@pytest.mark.parametrize("headers", [[], [(b"content-length", b"2000000")]])
def test_the_application_holds_the_limit_under_any_server(headers):
    async def status():
        scope = {"type": "http", "method": "POST", "path": "/join/", "headers": headers}
        request = ApplicationCommunicator(Pages(), scope)
        for _ in range(3):
            await request.send_input({"type": "http.request", "body": b"x" * (MB // 2), "more_body": True})
        return (await request.receive_output(30))["status"]

    assert asyncio.run(status()) == 413
