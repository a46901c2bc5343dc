import socket
import subprocess
import sys
import zipfile
from types import SimpleNamespace

import psutil
import pytest

from playtest_engine.errors import LabError
from playtest_lab.cli import serve
from playtest_lab.shipped_files import shipped
from tests.serving import Server


@pytest.mark.parametrize(
    ("url", "prefix"),
    [
        ("http://192.0.2.7:8501", ""),
        ("https://games.example.edu/a/playtest/", "a/playtest"),
        ("http://[::1]/", ""),
    ],
)
def test_an_address_gives_the_path_prefix(url, prefix):
    assert serve.path_prefix(url) == prefix


@pytest.mark.parametrize(
    "url", ["games.example.edu", "https://", "https://a/b?c", "https://a/b;c", "http://a/b c"]
)
def test_what_is_not_an_address_is_refused(url):
    with pytest.raises(LabError, match="is not an address"):
        serve.path_prefix(url)


def test_a_port_in_use_is_refused_if_asked_for_and_otherwise_passed_over(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(LabError, match="choose another with --port"):
            serve.choose_port("127.0.0.1", port)
        monkeypatch.setattr(serve, "FIRST_PORT", port)
        assert serve.choose_port("127.0.0.1", None) > port


def test_the_wifi_address_comes_before_virtual_and_idle_adapters(monkeypatch):
    adapters = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "vEthernet (WSL)": "172.20.0.1",
        "Ethernet": "10.0.0.2",
        "Wi-Fi": "192.168.1.20",
    }
    addresses = {
        name: [SimpleNamespace(family=socket.AF_INET, address=each)] for name, each in adapters.items()
    }
    states = {name: SimpleNamespace(isup=name != "Ethernet") for name in adapters}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    assert serve.lan_addresses() == ["192.168.1.20", "172.17.0.1", "172.20.0.1"]


def test_an_unwritable_data_folder_is_one_sentence(tmp_path):
    (tmp_path / "file").touch()
    command = [sys.executable, "-m", "playtest_lab", "serve", "--data", str(tmp_path / "file")]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert (ended.returncode, ended.stderr.count("\n")) == (2, 1)
    assert "cannot be written to" in ended.stderr


def test_the_wheel_has_no_generic_names_and_serves_from_any_folder(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", str(tmp_path)]
    subprocess.run(build, cwd=shipped("app.py").parent, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    installed = {each.name for each in (tmp_path / "site").iterdir() if each.suffix != ".dist-info"}
    assert installed == {"playtest_engine", "playtest_lab"}
    for name in ("pages/home.py", ".streamlit/config.toml"):
        assert (tmp_path / "site/playtest_lab/shipped" / name).read_bytes() == shipped(name).read_bytes()
    env = {"PYTHONPATH": str(tmp_path / "site"), "PYTHONPYCACHEPREFIX": "", "PYTHONDONTWRITEBYTECODE": ""}
    with Server(tmp_path / "data", env=env) as server:
        assert server.instructor_key
    # Only a copy that really ran has been compiled.
    assert list((tmp_path / "site/playtest_lab/shipped").glob("__pycache__/app.*"))
