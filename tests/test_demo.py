from playtest_lab.classroom import experiments, journal, people, teaching
from playtest_lab.classroom.people import sample
from playtest_lab.demo import fill_demo, sample_students_here


def test_the_sample_class_has_work_at_several_stages(store):
    sample.mark_as_sample(store)
    try:
        fill_demo(store)
    finally:
        experiments.shut_down()
    browser = people.Browser()
    sample.step_in(store, browser, "instructor")
    teacher = people.recognise(store, browser.token)
    (course,) = people.list_classes(store, teacher)
    assigned = teaching.list_assignments(store, teacher, course.id)[0].id
    board = teaching.get_dashboard(store, teacher, assigned, sample_students_here(store))
    assert "sample" in course.name and all("Sample" in name for g in board.groups for name, _ in g.members)
    assert len({group.progress.done for group in board.groups}) >= 5
    assert [group.name for group in board.groups if group.stuck_for] == ["Otters"]
    assert len(board.calls) == len(board.tables) == 1
    groups = teaching.grade_sheet(store, teacher, assigned).groups
    assert [group.graded for group in groups if group.receipts] == [True, False]

    published = {
        (each.group, each.version.title): each for each in journal.gallery(store, teacher, course.id)
    }
    own = published.pop(("Foxes", "Pearl Divers"))
    assert own.version.has_bots and own.reviews == 1
    assert len({each.version.rulebook for each in published.values()}) == len(published) == 4
    assert [each.group for each in published.values() if each.version.has_sentences] == ["Herons"]
