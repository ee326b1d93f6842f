"""The site, built once for the session and served on loopback under a sub-path, and a browser to look at it.

Tests that use these fixtures are marked `slow`. They need the `dev` dependencies and Chromium, and never skip.
"""

import os
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BASE_PATH = "/some/base/"
SITE_URL = f"https://example.org{BASE_PATH}"
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


class Handler(SimpleHTTPRequestHandler):
    """Serves a folder under BASE_PATH and nothing elsewhere, so that a link from the root is broken."""

    def send_head(self):
        if not self.path.startswith(BASE_PATH):
            return self.send_error(404)
        return super().send_head()

    def translate_path(self, path):
        return super().translate_path(path.removeprefix(BASE_PATH[:-1]))

    def log_message(self, format, *args):
        pass


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder of the built site. `BUILT_SITE=site` takes one that `make slow` has built."""
    if built := os.environ.get("BUILT_SITE"):
        return Path(built).resolve()
    work = tmp_path_factory.mktemp("site")
    subprocess.run([sys.executable, "-m", "sitegen.playground"], cwd=ROOT, check=True)
    build = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", work]
    subprocess.run(build, cwd=ROOT, env=os.environ | {"SITE_URL": SITE_URL}, check=True)
    return work


@pytest.fixture(scope="session")
def site_url(site):
    """The address of the home page. It ends with a slash."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}{BASE_PATH}"
        server.shutdown()


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    path = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    assert path, "Install Chromium, or set CHROMIUM to its path."
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser, site_url):
    """A fresh tab. The test fails if it asks for anything outside the site, or if a script throws."""
    faults = []

    def refuse(route):
        faults.append(f"a request for {route.request.url}")
        route.abort()

    context = browser.new_context(base_url=site_url)
    context.route(lambda url: not url.startswith(site_url), refuse)
    context.on("weberror", lambda error: faults.append(str(error.error)))
    yield context.new_page()
    context.close()
    assert faults == []
