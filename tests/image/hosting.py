"""The Dockerfile's own commands, behind the real Caddyfile and with compose.yaml's settings, on loopback.

It installs the app afresh, so only `.ci/run` and `python -m pytest tests/image/hosting.py` run it.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
import yaml
from playwright.sync_api import expect

from playtest_engine.declared.cache import build_folder
from tests.browser.conftest import browser, new_page  # noqa: F401 (fixtures)
from tests.browser.test_join import fill, press
from tests.browser.test_proxy import is_listening
from tests.serving import free_port

ROOT = Path(__file__).parents[2]


def instructions(folder):
    """Those after USER, with the image's folders moved under `folder`. The ones before it need root."""
    text = re.sub(r"\\\n", " ", (ROOT / "Dockerfile").read_text(encoding="utf-8"))
    as_root, user, rest = re.split(r"(?m)^USER (\w+)$", text)
    assert user != "root" and re.search(rf"useradd .* {user}\b", as_root)
    rest = re.sub(r"(?<![\w$])(/opt/lab|/data)\b", lambda found: f"{folder}{found[0]}", rest)
    return [line.split(maxsplit=1) for line in rest.splitlines() if line and not line.startswith("#")]


def copy_context(target):
    for kept in re.findall(r"(?m)^!(.+)", (ROOT / ".dockerignore").read_text(encoding="utf-8")):
        (target / kept).parent.mkdir(parents=True, exist_ok=True)
        if (ROOT / kept).is_dir():
            shutil.copytree(ROOT / kept, target / kept, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(ROOT / kept, target / kept)


def build(folder):
    """The image's environment and working folder, and the instructions that are left for running it."""
    ours = ("PLAYTEST_LAB_", "PYTHON", "VIRTUAL_ENV")
    env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    env["PATH"] = os.pathsep.join([str(Path(sys.base_prefix) / "bin"), os.defpath])
    here, left = folder, {}
    # Games that are compiled already are shared, which saves minutes.
    (folder / "opt/lab").mkdir(parents=True)
    (folder / "opt/lab/compiled").symlink_to(build_folder("any", "").parent)
    for word, rest in instructions(folder):
        if word == "ENV":
            env |= dict(pair.replace("$PATH", env["PATH"]).split("=", 1) for pair in rest.split())
        elif word == "WORKDIR":
            here = Path(rest)
            here.mkdir(parents=True, exist_ok=True)
        elif word == "COPY" and rest.split()[1] == ".":
            copy_context(here)
        elif word == "COPY":
            shutil.copy(ROOT / rest.split()[1], here)
        elif word == "RUN":
            subprocess.run(rest, shell=True, check=True, cwd=here, env=env)
        else:
            left[word] = rest
    return env, here, left


def settings_of(service, domain):
    def filled(found):
        return domain if found[1] == "DOMAIN" else found[2].removeprefix(":-")

    return {name: re.sub(r"\$\{(\w+)(.*?)}", filled, value) for name, value in service["environment"].items()}


@pytest.fixture
def hosted(tmp_path):
    env, here, image = build(tmp_path)
    shutil.rmtree(tmp_path / "opt/lab/source")
    services = yaml.safe_load((ROOT / "compose.yaml").read_text(encoding="utf-8"))["services"]
    app_port, http_port, https_port = free_port(), free_port(), free_port()
    domain = f"localhost:{https_port}"
    caddy_env = settings_of(services["caddy"], domain)
    assert caddy_env["APP"] == f"app:{image['EXPOSE']}" == f"app:{env['PLAYTEST_LAB_PORT']}"
    assert [f"{tmp_path}{each.split(':')[1]}" for each in services["app"]["volumes"]] == [image["VOLUME"]]
    assert "ports" not in services["app"]

    env |= settings_of(services["app"], domain)
    env |= {"PLAYTEST_LAB_HOST": "127.0.0.1", "PLAYTEST_LAB_PORT": str(app_port)}
    local = ["admin off", "skip_install_trust", "default_bind 127.0.0.1", f"http_port {http_port}"]
    (tmp_path / "Caddyfile").write_text("\n".join(["{", *local, "}", f"import {ROOT / 'Caddyfile'}\n"]))
    caddy_env |= {"APP": f"127.0.0.1:{app_port}", "HOME": str(tmp_path)}

    def is_healthy():
        check = image["HEALTHCHECK"].partition("CMD")[2]
        return subprocess.run(check, shell=True, env=env, capture_output=True).returncode == 0

    assert not is_healthy()
    with (tmp_path / "app.log").open("wb") as log:
        app = subprocess.Popen(json.loads(image["CMD"]), cwd=here, env=env, stdout=log, stderr=log)
    caddy = subprocess.Popen([shutil.which("caddy"), "run"], cwd=tmp_path, env=caddy_env)
    try:
        while not (is_healthy() and is_listening(https_port)):
            assert (app.poll(), caddy.poll()) == (None, None), (tmp_path / "app.log").read_text()
            time.sleep(1)
        yield f"https://{domain}", (tmp_path / "app.log").read_text(encoding="utf-8")
    finally:
        for process in (caddy, app):
            process.terminate()
            process.wait()
    assert app.returncode == 0
    assert (Path(image["VOLUME"]) / "playtest-lab.sqlite").exists()


def test_an_instructor_signs_in_and_a_guest_plays_over_https(hosted, new_page):  # noqa: F811
    url, log = hosted
    desk = new_page(ignore_https_errors=True)
    answer = desk.goto(re.search(r"enter it once at (\S+)", log)[1])
    assert desk.url == f"{url}/instructor" and "strict-transport-security" in answer.headers
    fill(desk, "Instructor key", re.search(r"Instructor key: (\S+)", log)[1])
    fill(desk, "Your name", "Ida")
    fill(desk, "New passphrase", "a few long words")
    press(desk, "Set the passphrase")
    expect(desk.get_by_text("Your first class")).to_be_visible()
    (cookie,) = [each for each in desk.context.cookies() if each["name"] == "playtest_lab"]
    assert cookie["secure"]

    phone = new_page(width=360, ignore_https_errors=True, reduced_motion="reduce")
    phone.goto(url)
    press(phone, "Play 7 UP 7 DOWN")
    expect(phone.locator(".stage-status[data-mood=yours]")).to_be_visible()
