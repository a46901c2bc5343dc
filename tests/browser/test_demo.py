import re
from contextlib import closing

from playwright.sync_api import expect

from playtest_lab.classroom.store import DATABASE_FILE, Store
from tests.browser.test_join import press
from tests.conftest import fill_room
from tests.serving import Server


def test_the_demo_is_labelled_and_leaves_real_work_alone(tmp_path, new_page):
    with closing(Store.open(tmp_path / "data")) as real:
        fill_room(real)
    before = (tmp_path / "data" / DATABASE_FILE).read_bytes()
    (tmp_path / "temporary").mkdir()
    with Server(tmp_path / "data", "--demo", env={"TMPDIR": str(tmp_path / "temporary")}) as server:
        page = new_page()
        page.goto(server.url)
        press(page, "Look as the instructor")
        expect(page).to_have_url(re.compile("/dashboard"))
        expect(page.get_by_text("Sample Instructor")).to_be_visible()
        press(page, "Look as a student")
        expect(page.get_by_role("link", name="My group")).to_be_visible()
        expect(page.get_by_text("Its people and work are made up")).to_be_visible()
        assert [each["name"] for each in page.context.cookies() if "lab" in each["name"]] == [
            "playtest_lab_demo"
        ]
        assert list((tmp_path / "temporary").glob("playtest-lab-demo-*"))
    assert {file.name: file.read_bytes() for file in (tmp_path / "data").iterdir()} == {DATABASE_FILE: before}
    assert not list((tmp_path / "temporary").glob("playtest-lab-demo-*"))
