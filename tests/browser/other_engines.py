"""WebKit over WebDriver and Firefox over WebDriver BiDi, with just enough to open a page and run a script."""

import json
import os
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from itertools import count

import httpx
from hall import HOST, free_port
from websockets.sync.client import connect

PATIENCE_SECONDS = 60


def eventually(attempt, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(OSError, httpx.TransportError):
            if result := attempt():
                return result
        time.sleep(0.1)
    raise TimeoutError(what)


@contextmanager
def _started(command, home, **environment):
    """In a process group of its own, which ends with it."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    environment = {**os.environ, "HOME": str(home), "no_proxy": "*", **environment}
    process = subprocess.Popen(command, env=environment, start_new_session=True, **quiet)
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


class WebKit:
    programs = ("WebKitWebDriver", "xvfb-run")
    host = "127.0.0.1"

    @contextmanager
    def running(self, home):
        command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={(port := free_port())}"]
        self.http = httpx.Client(
            base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=PATIENCE_SECONDS
        )
        with _started(command, home, WEBKIT_DISABLE_COMPOSITING_MODE="1"):
            self.session = "/session"
            self.session += "/" + eventually(lambda: self._post("", capabilities={}), "WebKit")["sessionId"]
            yield self

    def goto(self, url):
        self._post("/url", url=url)

    def evaluate(self, expression):
        return self._post("/execute/sync", script=f"return String({expression})", args=[])

    def _post(self, path, **body):
        answer = self.http.post(self.session + path, json=body)
        assert answer.is_success, answer.text
        return answer.json()["value"]


class Firefox:
    programs = ("firefox-esr",)
    host = HOST

    @contextmanager
    def running(self, home):
        (home / "user.js").write_text(
            f'user_pref("network.dns.localDomains", "{HOST}"); user_pref("network.proxy.type", 0);'
        )
        command = [
            "firefox-esr",
            "--headless",
            "--profile",
            home,
            f"--remote-debugging-port={(port := free_port())}",
        ]
        with _started(command, home):
            self.socket = eventually(lambda: connect(f"ws://127.0.0.1:{port}/session", proxy=None), "Firefox")
            self.ids = count(1)
            with self.socket:
                self._send("session.new", capabilities={})
                self.tab = self._send("browsingContext.create", type="tab")["context"]
                yield self

    def goto(self, url):
        self._send("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def evaluate(self, expression):
        script = {
            "expression": f"String({expression})",
            "target": {"context": self.tab},
            "awaitPromise": False,
        }
        answer = self._send("script.evaluate", **script)
        assert answer["type"] == "success", answer
        return answer["result"]["value"]

    def _send(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        answer = json.loads(self.socket.recv(PATIENCE_SECONDS))
        assert answer["type"] == "success", answer
        return answer["result"]
