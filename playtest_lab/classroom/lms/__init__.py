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
from playtest_lab.classroom.lms.scores import TO_SEND, ScoreLine, score_lines, send_grades

__all__ = ['Answers', 'Questions', 'questions_for', 'sign_in', 'CODE_MINUTES', 'CourseInfo', 'add_section', 'connected_course', 'disconnect_class', 'join_as_assistant', 'my_courses', 'new_connection_code', 'use_connection_code', 'Launch', 'begin_login', 'verify_launch', 'LabChoice', 'LinkReply', 'assignment_behind', 'labs_to_link', 'link_lab', 'LmsMember', 'Platform', 'has_platform', 'list_platforms', 'public_keys', 'remove_platform', 'save_platform', 'RosterPlan', 'fetch_roster', 'linked_students', 'move_lms_link', 'plan_roster', 'save_roster', 'TO_SEND', 'ScoreLine', 'score_lines', 'send_grades']
