"""What an LMS's administrator is told about this server."""

from typing import Any

from playtest_lab.web.middleware import LTI_PATH

_SCOPES = (
    "lti-ags/scope/lineitem",
    "lti-ags/scope/lineitem.readonly",
    "lti-ags/scope/score",
    "lti-nrps/scope/contextmembership.readonly",
)


def tool_addresses(root: str) -> dict[str, str]:
    names = {
        "Tool URL, and redirection URI": "launch",
        "Initiate login URL": "login",
        "Public keyset URL": "keys",
        "Content selection (deep linking) URL": "choose",
        "For Canvas, all of these as one JSON URL": "canvas.json",
    }
    return {label: f"{root}{LTI_PATH}{name}" for label, name in names.items()}


def canvas_configuration(root: str) -> dict[str, Any]:
    launch, choose = f"{root}{LTI_PATH}launch", f"{root}{LTI_PATH}choose"
    placements = [
        {"placement": name, "message_type": "LtiDeepLinkingRequest", "target_link_uri": choose}
        for name in ("assignment_selection", "link_selection")
    ]
    placements.append(
        {
            "placement": "course_navigation",
            "message_type": "LtiResourceLinkRequest",
            "target_link_uri": launch,
            "windowTarget": "_blank",
        }
    )
    return {
        "title": "Playtest Lab",
        "description": "Learn game design by playtesting.",
        "oidc_initiation_url": f"{root}{LTI_PATH}login",
        "target_link_uri": launch,
        "public_jwk_url": f"{root}{LTI_PATH}keys",
        "scopes": [f"https://purl.imsglobal.org/spec/{scope}" for scope in _SCOPES],
        "extensions": [
            {
                "platform": "canvas.instructure.com",
                "privacy_level": "public",
                "settings": {"text": "Playtest Lab", "placements": placements},
            }
        ],
    }
