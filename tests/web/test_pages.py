def test_home(run_page, room):
    assert run_page("home", room.ana).title
