"""nginx on loopback, configured as docs/hosting.md says, with HTTPS and a path prefix."""

import os
import re
import shutil
import socket
import subprocess
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.test_join import big_code, fill, press
from tests.serving import Server, free_port

GUIDE = Path(__file__).parents[2] / "docs" / "hosting.md"
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


def configuration(folder, public_port, app_port):
    site = re.search(r"```nginx\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.DOTALL)[1]
    site = site.replace("443", f"127.0.0.1:{public_port}").replace(":8501;", f":{app_port};")
    site = site.replace("games.example.edu", "127.0.0.1").replace("/etc/ssl", str(folder))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder / kind};" for kind in kinds)
    alone = f"daemon off; master_process off; pid {folder / 'pid'}; error_log stderr;"
    return f"{alone} events {{}} http {{ access_log off; {scratch} {site} }}"


@pytest.fixture
def proxied(tmp_path):
    if not (NGINX and shutil.which("openssl")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Install nginx and openssl to run this test.")
    certificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout games.key -out games.pem"
    subprocess.run(["openssl", *certificate.split()], cwd=tmp_path, check=True, capture_output=True)
    port = free_port()
    url = f"https://127.0.0.1:{port}/playtest"
    with Server(tmp_path / "data", "--url", url, prefix="/playtest") as server:
        (tmp_path / "nginx.conf").write_text(configuration(tmp_path, port, server.port), encoding="utf-8")
        nginx = subprocess.Popen([NGINX, "-p", tmp_path, "-e", "stderr", "-c", tmp_path / "nginx.conf"])
        try:
            while nginx.poll() is None and not is_listening(port):
                time.sleep(0.1)
            yield server, url
        finally:
            nginx.terminate()
            nginx.wait()


def is_listening(port):
    with socket.socket() as trial:
        return trial.connect_ex(("127.0.0.1", port)) == 0


def test_a_student_joins_plays_and_signs_out_through_the_proxy(proxied, new_page):
    server, url = proxied
    assert f"Other devices open {url}\n" in server.log and "█" in server.log
    page = new_page(ignore_https_errors=True, reduced_motion="reduce")
    addresses = []
    page.on("request", lambda request: addresses.append(request.url))
    page.on("websocket", lambda opened: addresses.append(opened.url.replace("wss:", "https:")))
    page.goto(f"{url}/join?code={server.room.code}")
    fill(page, "Your name", "Dee")
    press(page, "Join")
    press(page, "I have saved it")
    fill(page, "Group name", "Moles")
    press(page, "Start the group")
    expect(page.get_by_text(f"{url}/group?code={big_code(page, 'group')}")).to_be_visible()
    (cookie,) = [each for each in page.context.cookies() if each["name"] == "playtest_lab"]
    assert (cookie["path"], cookie["secure"], cookie["httpOnly"]) == ("/playtest", True, True)

    page.get_by_role("link", name="Home").click()
    press(page, "Play 7 UP 7 DOWN")
    expect(page.locator(".stage-status[data-mood=yours]")).to_be_visible()
    page.get_by_role("button", name="Sign out").click()
    press(page, "Sign out of this browser")
    expect(page.get_by_text("You are a guest")).to_be_visible()
    assert any("/lab/tables/" in address for address in addresses)
    assert [each for each in addresses if each.startswith("http") and not each.startswith(f"{url}/")] == []
