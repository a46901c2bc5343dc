"""LTI 1.3 Advantage: sign-in from a learning management system, its links to labs, its roster and grades."""

from playtest_lab.classroom.lms.arrivals import Answers, Questions, questions_for, sign_in
from playtest_lab.classroom.lms.courses import (
    CODE_MINUTES,
    CourseInfo,
    add_section,
    connected_course,
    disconnect_class,
    join_as_assistant,
    my_courses,
    new_connection_code,
    use_connection_code,
)
from playtest_lab.classroom.lms.launches import Launch, begin_login, verify_launch
from playtest_lab.classroom.lms.links import LabChoice, LinkReply, assignment_behind, labs_to_link, link_lab
from playtest_lab.classroom.lms.members import LmsMember
from playtest_lab.classroom.lms.platforms import (
    Platform,
    has_platform,
    list_platforms,
    public_keys,
    remove_platform,
    save_platform,
)
from playtest_lab.classroom.lms.roster import (
    RosterPlan,
    fetch_roster,
    linked_students,
    move_lms_link,
    plan_roster,
    save_roster,
)
from playtest_lab.classroom.lms.scores import TO_SEND, ScoreLine, Status, score_lines, send_grades

__all__ = [
    "CODE_MINUTES",
    "TO_SEND",
    "Answers",
    "CourseInfo",
    "LabChoice",
    "Launch",
    "LinkReply",
    "LmsMember",
    "Platform",
    "Questions",
    "RosterPlan",
    "ScoreLine",
    "Status",
    "add_section",
    "assignment_behind",
    "begin_login",
    "connected_course",
    "disconnect_class",
    "fetch_roster",
    "has_platform",
    "join_as_assistant",
    "labs_to_link",
    "link_lab",
    "linked_students",
    "list_platforms",
    "move_lms_link",
    "my_courses",
    "new_connection_code",
    "plan_roster",
    "public_keys",
    "questions_for",
    "remove_platform",
    "save_platform",
    "save_roster",
    "score_lines",
    "send_grades",
    "sign_in",
    "use_connection_code",
    "verify_launch",
]
