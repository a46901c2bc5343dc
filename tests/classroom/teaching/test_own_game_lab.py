"""The shipped lab "Make your own game", step by step, as its handout tells it."""

from playtest_lab.classroom import journal, tables, teaching
from playtest_lab.classroom.journal.templates import start_from_template
from playtest_lab.reports import Report, render
from playtest_lab.reports.hand_ins import hand_in_report

RULES = ["When you roll a 6, add 3 to your score.", "When you roll a 1, take another turn."]


def test_each_step_is_done_by_what_it_asks_for(store, room):
    assigned = teaching.assign(store, room.instructor, room.class_id, "5-make-your-own-game")
    ana, cy = room.ana, room.cy

    def next_step():
        state = teaching.my_standing(store, ana, assigned).progress.next
        return state and state.step.id

    def rules():
        return teaching.version_for_step(store, ana, assigned, next_step())

    def patch_and_keep(rule):
        text = f"{journal.rulebook_text(rules())}\n{rule}\n"
        patch = journal.add_patch(store, ana, rules().id, {}, "Shorter.", text=text)
        journal.edit_entry(store, ana, patch.entry_id, {"verdict": "keep", "reason": "It was."})

    teaching.answer(store, ana, assigned, "idea", "Roll on, or stop.")
    assert next_step() == "make"
    start_from_template(store, ana, "blank", "Sixes")
    teaching.mark_read(store, ana, assigned, "make")
    for seed in (1, 2):
        assert next_step() == "play-first"
        tables.play_out(store, [ana, room.ben], rules().id, seed)
    for happened in ("No choice.", "Seat 1 won.", "It drags."):
        assert next_step() == "bugs"
        journal.log_bug(store, ana, rules().id, happened)
    assert next_step() == "patch"
    patch_and_keep(RULES[0])
    assert next_step() == "play-patched"
    tables.play_out(store, [ana, room.ben], rules().id, 3)

    assert next_step() == "swap"
    ours, theirs = rules(), start_from_template(store, cy, "pig")
    for actor, version in ((ana, ours), (cy, theirs)):
        journal.publish(store, actor, version.id)
    tables.play_out(store, [cy], ours.id, 4)
    journal.add_review(store, cy, ours.id, {"confused": "A one felt like a lost turn."})
    journal.add_review(store, ana, theirs.id, {"enjoyed": "Stopping in time."})
    assert next_step() == "respond"
    patch_and_keep(RULES[1])
    assert next_step() == "response"
    teaching.answer(store, ana, assigned, "response", "They disliked ones.")
    assert next_step() == "hand-in"
    receipt = hand_in_report(store, ana, assigned)
    assert next_step() is None

    page = render(Report.from_json(teaching.frozen_report(store, room.instructor, receipt.id)), "html")
    for words in (*RULES, "A one felt like a lost turn.", "Stopping in time.", "Roll on, or stop."):
        assert words in page.data.decode()
