"""Where the server's owner registers an LMS."""

from dataclasses import replace

import streamlit as st

from playtest_lab.classroom import lms
from playtest_lab.web.context import actor, public_url, refusals, store
from playtest_lab.web.lms.tool_details import tool_addresses
from playtest_lab.web.text import plain
from playtest_lab.web.toasts import rerun_with_toast

_CANVAS = lms.Platform(
    name="Canvas",
    issuer="https://canvas.instructure.com",
    client_id="",
    login_url="https://sso.canvaslms.com/api/lti/authorize_redirect",
    token_url="https://sso.canvaslms.com/login/oauth2/token",
    keys_url="https://sso.canvaslms.com/api/lti/security/jwks",
)
_BLANK = lms.Platform("", "", "", "", "", "")
_STARTS = {"Canvas": _CANVAS, "Moodle": replace(_BLANK, name="Moodle"), "Another LMS": _BLANK}


def show_registrations() -> None:
    platforms = lms.list_platforms(store(), actor())
    for platform in platforms:
        with st.expander(plain(f"Registration: {platform.name}")):
            _form(platform, platform.id)
            if st.button("Remove this registration", key=f"remove-{platform.id}", type="tertiary"):
                with refusals():
                    lms.remove_platform(store(), actor(), platform.id)
                    rerun_with_toast("The registration is removed.")
    with st.expander("Register another LMS" if platforms else "Register your LMS", expanded=not platforms):
        root = public_url("home").rstrip("/")
        if not root.startswith("https://"):
            st.warning(
                "An LMS needs a public address that starts with https://. See *Hosting* in the manual."
            )
        st.markdown("**1. Give these addresses to your LMS administrator.**")
        for label, address in tool_addresses(root).items():
            st.caption(label)
            st.code(address, language=None, wrap_lines=True)
        st.markdown("**2. Enter what the LMS shows in return.**")
        kind = st.radio("Your LMS", list(_STARTS), horizontal=True)
        _form(_STARTS[kind], f"{kind}-{len(platforms)}")


def _form(start: lms.Platform, key: str) -> None:
    with st.form(f"platform-{key}", border=False):
        typed = lms.Platform(
            name=st.text_input("Name", start.name),
            issuer=st.text_input("Issuer (Platform ID)", start.issuer),
            client_id=st.text_input("Client ID", start.client_id),
            login_url=st.text_input("Authentication request URL", start.login_url),
            token_url=st.text_input("Access token URL", start.token_url),
            keys_url=st.text_input("The LMS's public keyset URL", start.keys_url),
            deployment_ids=st.text_input(
                "Deployment IDs (optional)",
                " ".join(start.deployment_ids),
                help="Put spaces between them. With none, every deployment of this client ID is accepted.",
            )
            .replace(",", " ")
            .split(),
            token_audience=st.text_input(
                "OAuth2 audience (only if your LMS shows one)", start.token_audience
            ),
            id=start.id,
        )
        if st.form_submit_button("Save the registration", type="primary"):
            with refusals():
                lms.save_platform(store(), actor(), typed)
                rerun_with_toast("The LMS is registered.")
