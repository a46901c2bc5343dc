"""The LTI 1.3 handshake: a login is begun, and the LMS answers it once with a signed launch.

Unanswered logins are kept in memory only, so nothing can be replayed after a restart either.
"""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from pylti1p3.cookie import CookieService
from pylti1p3.deployment import Deployment
from pylti1p3.exception import LtiException
from pylti1p3.message_launch import MessageLaunch
from pylti1p3.registration import Registration
from pylti1p3.request import Request
from pylti1p3.session import SessionService
from pylti1p3.tool_config.abstract import ToolConfAbstract
from sqlalchemy import select

from playtest_engine.errors import LabError
from playtest_engine.wording import shorten
from playtest_lab.classroom.access import Refused, check_line
from playtest_lab.classroom.limits import IDENTIFIER_LENGTH, NAME_LENGTH
from playtest_lab.classroom.lms.connection import LmsSession, plain_failures
from playtest_lab.classroom.lms.members import LmsMember, read_member
from playtest_lab.classroom.lms.platforms import Platform, describe, registration
from playtest_lab.classroom.lms.tickets import Tickets
from playtest_lab.classroom.schema.lms import LmsPlatform
from playtest_lab.classroom.store import Store

LOGIN_SECONDS = 600
START_AGAIN = "Go back to your course, and open the link again."
_SPEC = "https://purl.imsglobal.org/spec/"


@dataclass(frozen=True)
class Launch:
    """What a verified launch says."""

    platform_id: str
    deployment_id: str
    context_id: str
    course_title: str
    member: LmsMember
    roster_url: str
    columns_url: str
    column_url: str
    grade_scopes: list[str]
    custom: Mapping[str, Any]
    deep_linking: Mapping[str, Any] | None
    """Set if staff are choosing a lab for a new link."""
    browser_key: str
    """The browser that began the login has this in a cookie."""


@dataclass(frozen=True)
class _Login:
    platform: Platform
    nonce: str
    browser_key: str


_logins: Tickets[_Login] = Tickets(LOGIN_SECONDS)


def begin_login(store: Store, asked: Mapping[str, str], launch_url: str, browser_key: str) -> str:
    """The LMS address to send the browser to."""
    with store.reading() as db:
        rows = db.scalars(select(LmsPlatform).filter_by(issuer=asked.get("iss", "").replace("\0", ""))).all()
    found = [describe(row) for row in rows if asked.get("client_id", row.client_id) == row.client_id]
    if len(found) != 1:
        named = f"issuer {asked.get('iss', 'missing')}, client id {asked.get('client_id', 'missing')}"
        raise Refused(f"This LMS is not registered with this server ({shorten(named, 200)}).")
    if not asked.get("login_hint"):
        raise LabError("The LMS did not say who is signing in.")
    login = _Login(found[0], secrets.token_urlsafe(24), browser_key)
    query = {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": login.platform.client_id,
        "redirect_uri": launch_url,
        "state": _logins.issue(login),
        "nonce": login.nonce,
        **{name: asked[name] for name in ("login_hint", "lti_message_hint") if name in asked},
    }
    address = login.platform.login_url
    return f"{address}{'&' if '?' in address else '?'}{urlencode(query)}"


def verify_launch(store: Store, posted: Mapping[str, str]) -> Launch:
    """It asks the LMS for its keys, so call it off the event loop."""
    login = _logins.take(posted.get("state", ""))
    if login is None:
        raise Refused(f"This sign-in was already used, or is too old. {START_AGAIN}")
    if "error" in posted:
        said = shorten(posted.get("error_description") or posted["error"], 200)
        raise Refused(f"The LMS did not sign you in: {said}")
    with store.reading() as db:
        config = _OnePlatform(registration(db, login.platform.id), login.platform)
    with LmsSession() as session, plain_failures():
        form = _Form(posted)
        message = _Message(
            form, config, session_service=SessionService(form), cookie_service=form, requests_session=session
        )
        # An LMS whose clock runs a second ahead must not be refused.
        message.set_jwt_verify_options({"verify_aud": False, "verify_iat": False, "require": ["exp"]})
        try:
            # Not `validate`, whose own record of states and nonces never uses one up.
            message.set_auto_validation(False).validate_jwt_format().validate_registration()
            message.validate_jwt_signature().validate_deployment().validate_message()
        except LtiException as error:
            raise Refused(f"The message from the LMS was not accepted: {shorten(str(error), 200)}") from error
        return _read(message.get_launch_data(), login, message.is_deep_link_launch())


def _read(claims: Mapping[str, Any], login: _Login, is_deep_link: bool) -> Launch:
    def claim(name: str) -> Any:
        return claims.get(_SPEC + name) or {}

    platform, context, grades = login.platform, claim("lti/claim/context"), claim("lti-ags/claim/endpoint")
    if claims.get("nonce") != login.nonce:
        raise Refused(f"The message from the LMS answers another sign-in. {START_AGAIN}")
    if (claims["iss"], claims.get("azp", platform.client_id)) != (platform.issuer, platform.client_id):
        raise Refused("The message from the LMS is from another issuer, or is meant for another tool.")
    if not context.get("id"):
        raise LabError("Open Playtest Lab from inside a course.")
    title = str(context.get("title") or context.get("label") or "Your course")[:NAME_LENGTH]
    number = claim("lti/claim/lis").get("person_sourcedid")
    return Launch(
        platform_id=platform.id,
        deployment_id=claim("lti/claim/deployment_id"),
        context_id=check_line(str(context["id"]), "The course's id", IDENTIFIER_LENGTH + 1),
        course_title=check_line(title, "The course's name", NAME_LENGTH, required=False),
        # Canvas sends the name of a variable that it has no value for.
        member=read_member(
            claims["sub"], claim("lti/claim/roles"), claims, "" if str(number).startswith("$") else number
        ),
        roster_url=claim("lti-nrps/claim/namesroleservice").get("context_memberships_url") or "",
        columns_url=grades.get("lineitems") or "",
        column_url=grades.get("lineitem") or "",
        grade_scopes=list(grades.get("scope") or []),
        custom=dict(claim("lti/claim/custom")),
        deep_linking=claim("lti-dl/claim/deep_linking_settings") if is_deep_link else None,
        browser_key=login.browser_key,
    )


class _Form(Request, CookieService):
    """The posted launch, as the library wants it. It has no cookies: a browser sends none across sites."""

    def __init__(self, posted: Mapping[str, str]) -> None:
        self._posted = posted

    def get_param(self, key: str) -> str:
        return self._posted.get(key, "")

    def is_secure(self) -> bool:
        return True

    def get_cookie(self, name: str) -> None:
        return None

    def set_cookie(self, name: str, value: str | int, exp: int | None = 3600) -> None:
        raise NotImplementedError


class _Message(MessageLaunch[_Form, Any, SessionService, _Form]):
    def _get_request_param(self, key: str) -> str:
        return self._request.get_param(key)


class _OnePlatform(ToolConfAbstract[_Form]):
    """Only the platform that the login was begun for can answer it."""

    def __init__(self, known: Registration, platform: Platform) -> None:
        self._known, self._deployments = known, platform.deployment_ids

    def find_registration_by_issuer(self, iss: str, *args: Any, **kwargs: Any) -> Registration:
        return self._known

    def find_registration_by_params(
        self, iss: str, client_id: str, *args: Any, **kwargs: Any
    ) -> Registration:
        return self._known

    def find_deployment_by_params(
        self, iss: str, deployment_id: str, *args: Any, **kwargs: Any
    ) -> Deployment | None:
        return self.find_deployment(iss, deployment_id)

    def find_deployment(self, iss: str, deployment_id: str) -> Deployment | None:
        return Deployment() if deployment_id in (self._deployments or [deployment_id]) else None
