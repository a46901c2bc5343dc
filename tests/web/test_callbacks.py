from streamlit.proto.WidgetStates_pb2 import WidgetStates
from streamlit.util import calc_hash

from playtest_lab.classroom import journal


def test_a_picker_reported_after_it_left_the_page_is_ignored(run_page, store, room):
    for game in ("seven-up", "shad"):
        version = journal.version_for(store, room.ana, game)
    page = run_page("patch", room.ana, journal=version.journal_id)
    key = f"journal-picker-{version.journal_id}"
    left_behind = WidgetStates(widgets=[page.selectbox(key)._widget_state])
    for other in ("journal", "home"):
        page._page_hash = calc_hash(other)
        page.run()
    page._page_hash = calc_hash("patch")
    page._run(left_behind)
    assert not page.exception and page.selectbox(key).value == version.journal_id
