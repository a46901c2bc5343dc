import pytest


@pytest.mark.parametrize("page", ["home", "join", "group", "instructor", "classes"])
def test_page_draws_for_every_role(run_page, room, page):
    for actor in (room.guest, room.ana, room.assistant, room.instructor):
        assert not run_page(page, actor).error
