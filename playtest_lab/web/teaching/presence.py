"""Who has a page open now, even if they have touched nothing for a while."""

from streamlit import runtime

from playtest_lab.web import sessions


def people_online() -> set[str]:
    if not runtime.exists():
        return set()
    connected = runtime.get_instance().is_active_session
    return {tab.person_id for session_id, tab in sessions._tabs.copy().items() if connected(session_id)}
