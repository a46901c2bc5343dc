"""The design journal: a group's rules versions, and the bugs, patches, playtests and reviews around them."""

from playtest_lab.classroom.journal.card_photos import add_card_photo
from playtest_lab.classroom.journal.entries import (
    add_evidence,
    add_note,
    attach,
    delete_entry,
    deleted_entries,
    detach,
    entry_rights,
    journal_of_entry,
    log_bug,
    restore_entry,
)
from playtest_lab.classroom.journal.example import (
    copy_example,
    example_games,
    example_requests,
    example_snapshot,
)
from playtest_lab.classroom.journal.fields import BUG_KINDS, SEVERITIES, VERDICTS
from playtest_lab.classroom.journal.journals import (
    JournalInfo,
    change_mark,
    count_journals,
    delete_journal,
    describe_journal,
    get_journal,
    list_journals,
    move_journals,
    restore_journal,
)
from playtest_lab.classroom.journal.loop import NextStep, next_step
from playtest_lab.classroom.journal.outcomes import PatchOutcome, answered_exhibit, patch_outcome
from playtest_lab.classroom.journal.own_games import save_rules, start_game
from playtest_lab.classroom.journal.own_questions import own_questions, set_own_questions
from playtest_lab.classroom.journal.patches import NewPatch, add_patch, explain_version
from playtest_lab.classroom.journal.photos import (
    add_cover_photos,
    delete_photo,
    deleted_photos,
    photo_data,
    read_photo,
    restore_photo,
)
from playtest_lab.classroom.journal.playtests import (
    add_observation,
    add_results,
    answer_paper_survey,
    answer_survey,
    checked_games,
    not_yet_imported,
    record_playtest,
    survey_state,
    table_questions,
)
from playtest_lab.classroom.journal.printables import printable
from playtest_lab.classroom.journal.publication import (
    Published,
    add_review,
    branch_from,
    gallery,
    publish,
    review_other_game,
    unpublish,
)
from playtest_lab.classroom.journal.reader import snapshot
from playtest_lab.classroom.journal.revisions import edit_entry, entry_history
from playtest_lab.classroom.journal.rights import require_journal, require_version
from playtest_lab.classroom.journal.rulebook_drafts import (
    RulebookDraft,
    discard_rulebook_draft,
    open_rulebook_draft,
    save_rulebook_draft,
)
from playtest_lab.classroom.journal.rulebook_operations import run_operation
from playtest_lab.classroom.journal.rules import RulesVersion, available_game, variants_of
from playtest_lab.classroom.journal.sent import SentEntry, count_sent, sent_entries
from playtest_lab.classroom.journal.sentences import can_edit_sentences, edited_rules, rulebook_text
from playtest_lab.classroom.journal.snapshot import JournalSnapshot
from playtest_lab.classroom.journal.versions import (
    get_version,
    list_versions,
    make_current,
    rename_version,
    start_paper_prototype,
    version_for,
)

__all__ = [
    "BUG_KINDS",
    "SEVERITIES",
    "VERDICTS",
    "JournalInfo",
    "JournalSnapshot",
    "NewPatch",
    "NextStep",
    "PatchOutcome",
    "Published",
    "RulebookDraft",
    "RulesVersion",
    "SentEntry",
    "add_card_photo",
    "add_cover_photos",
    "add_evidence",
    "add_note",
    "add_observation",
    "add_patch",
    "add_results",
    "add_review",
    "answer_paper_survey",
    "answer_survey",
    "answered_exhibit",
    "attach",
    "available_game",
    "branch_from",
    "can_edit_sentences",
    "change_mark",
    "checked_games",
    "copy_example",
    "count_journals",
    "count_sent",
    "delete_entry",
    "delete_journal",
    "delete_photo",
    "deleted_entries",
    "deleted_photos",
    "describe_journal",
    "detach",
    "discard_rulebook_draft",
    "edit_entry",
    "edited_rules",
    "entry_history",
    "entry_rights",
    "example_games",
    "example_requests",
    "example_snapshot",
    "explain_version",
    "gallery",
    "get_journal",
    "get_version",
    "journal_of_entry",
    "list_journals",
    "list_versions",
    "log_bug",
    "make_current",
    "move_journals",
    "next_step",
    "not_yet_imported",
    "open_rulebook_draft",
    "own_questions",
    "patch_outcome",
    "photo_data",
    "printable",
    "publish",
    "read_photo",
    "record_playtest",
    "rename_version",
    "require_journal",
    "require_version",
    "restore_entry",
    "restore_journal",
    "restore_photo",
    "review_other_game",
    "rulebook_text",
    "run_operation",
    "save_rulebook_draft",
    "save_rules",
    "sent_entries",
    "set_own_questions",
    "snapshot",
    "start_game",
    "start_paper_prototype",
    "survey_state",
    "table_questions",
    "unpublish",
    "variants_of",
    "version_for",
]
