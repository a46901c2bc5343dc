from playwright.sync_api import expect


def test_home(server, new_page):
    page = new_page()
    page.goto(server.url)
    expect(page.get_by_text("You are a guest")).to_be_visible()
    assert server.instructor_key
