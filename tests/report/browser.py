"""Headless Chromium, driven through the few WebDriver calls that the tests need."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from contextlib import closing, contextmanager
from http.client import HTTPConnection

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
DRIVER = shutil.which("chromedriver")
_FLAGS = [
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--window-size=1400,1000"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    # Chromium will not start as root with its sandbox on.
    *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
]


class Browser:
    def __init__(self, port, profile):
        self._port, self._base = port, "/session"
        options = {"binary": CHROMIUM, "args": [*_FLAGS, f"--user-data-dir={profile}"]}
        capabilities = {"goog:chromeOptions": options, "goog:loggingPrefs": {"browser": "ALL"}}
        self._base += "/" + self.call("", {"capabilities": {"alwaysMatch": capabilities}})["sessionId"]

    def call(self, path, body=None, method="POST"):
        with closing(HTTPConnection("127.0.0.1", self._port, timeout=120)) as connection:
            connection.request(method, self._base + path, None if body is None else json.dumps(body))
            response = connection.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    def open(self, url):
        self.call("/url", {"url": url})

    def evaluate(self, script, *arguments):
        return self.call("/execute/sync", {"script": script, "args": arguments})

    def texts(self, selector):
        # Two frames pass first, so that the page has answered the last click.
        script = """const [selector] = arguments;
            await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
            return [...document.querySelectorAll(selector)].map((node) => node.textContent);"""
        return self.evaluate(script, selector)

    def click(self, selector):
        self.call(f"/element/{self._find(selector)}/click", {})

    def type(self, selector, text):
        self.call(f"/element/{self._find(selector)}/value", {"text": text})

    def console(self):
        return [entry["message"] for entry in self.call("/se/log", {"type": "browser"})]

    def _find(self, selector):
        (identity,) = self.call("/element", {"using": "css selector", "value": selector}).values()
        return identity


@contextmanager
def started_browser():
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile,
        subprocess.Popen([DRIVER, "--port=0"], stdout=subprocess.PIPE, text=True) as driver,
    ):
        try:
            port = next(match[1] for line in driver.stdout if (match := re.search(r"successfully on port (\d+)", line)))
            browser = Browser(int(port), profile)
            try:
                yield browser
            finally:
                browser.call("", method="DELETE")
        finally:
            driver.terminate()
