"""Bot experiments on the server: a fair queue of runs, and their results kept in journals."""

from playtest_lab.classroom.experiments.draft_checks import check_draft, replay_gap, try_draft
from playtest_lab.classroom.experiments.follow_ups import (
    adopt_suggestion,
    adoptable,
    log_finding,
    submit_file,
    suggested_rules,
)
from playtest_lab.classroom.experiments.patch_tests import compare_patch
from playtest_lab.classroom.experiments.people_and_bots import people_exhibits
from playtest_lab.classroom.experiments.records import (
    ExperimentInfo,
    ExperimentLine,
    cancel,
    chart_sweep,
    get,
    journal_of_experiment,
    list_experiments,
    remove,
    restore,
    resume,
    run_now,
    run_shared,
    start_shared,
    submit,
)
from playtest_lab.classroom.experiments.replays import SimulatedReplay, simulated_game
from playtest_lab.classroom.experiments.runs import Run, shut_down, warm_up
from playtest_lab.classroom.experiments.simulated_tables import (
    branch_simulated,
    simulated_evidence,
    simulated_replay,
)

__all__ = [
    "ExperimentInfo",
    "ExperimentLine",
    "Run",
    "SimulatedReplay",
    "adopt_suggestion",
    "adoptable",
    "branch_simulated",
    "cancel",
    "chart_sweep",
    "check_draft",
    "compare_patch",
    "get",
    "journal_of_experiment",
    "list_experiments",
    "log_finding",
    "people_exhibits",
    "remove",
    "replay_gap",
    "restore",
    "resume",
    "run_now",
    "run_shared",
    "shut_down",
    "simulated_evidence",
    "simulated_game",
    "simulated_replay",
    "start_shared",
    "submit",
    "submit_file",
    "suggested_rules",
    "try_draft",
    "warm_up",
]
