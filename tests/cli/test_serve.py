import subprocess
import sys
import zipfile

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
