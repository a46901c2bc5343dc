"""The addresses that an LMS uses.

login ─► the LMS ─► launch ─► enter    signs a browser in
                           └► choose   picks a lab for a new link, and signs nobody in

A launch is posted from the LMS's site, so it comes with no cookie. `enter` is reached by a redirect, which
does carry them: there the browser shows that it is the one that began the login.
"""

import hmac
from collections.abc import Callable, Mapping
from urllib.parse import parse_qsl, urlencode

from anyio import CapacityLimiter, from_thread, to_thread
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from playtest_engine.errors import LabError
from playtest_lab.classroom import lms
from playtest_lab.classroom.access import Refused
from playtest_lab.classroom.lms.launches import START_AGAIN
from playtest_lab.classroom.lms.tickets import Tickets
from playtest_lab.classroom.people import Browser
from playtest_lab.web import site
from playtest_lab.web.lms import launch_pages
from playtest_lab.web.lms.tool_details import canvas_configuration
from playtest_lab.web.middleware import LTI_PATH, cookie_header, end_sockets, is_https
from playtest_lab.web.requests import body_within, status_of

MAX_FORM_BYTES = 100_000
TICKET_SECONDS = 1800
_BROWSER_COOKIE = "playtest_lab_lti"

Form = Mapping[str, str]
_launches: Tickets[lms.Launch] = Tickets(TICKET_SECONDS)
# Threads of their own, so that an LMS that hangs holds up no table.
_waiting = CapacityLimiter(40)


def routes(prefix: str) -> list[BaseRoute]:
    return [
        _route(f"{prefix}{LTI_PATH}login", _login, "GET", "POST"),
        _route(f"{prefix}{LTI_PATH}launch", _launch, "POST"),
        _route(f"{prefix}{LTI_PATH}enter", _enter, "GET", "POST"),
        _route(f"{prefix}{LTI_PATH}choose", _choose, "POST"),
        _route(f"{prefix}{LTI_PATH}keys", lambda *_: JSONResponse(lms.public_keys(site.store())), "GET"),
        _route(
            f"{prefix}{LTI_PATH}canvas.json",
            lambda request, _: JSONResponse(canvas_configuration(_root(request))),
            "GET",
        ),
    ]


def _route(path: str, answer: Callable[[Request, Form], Response], *methods: str) -> Route:
    async def endpoint(request: Request) -> Response:
        try:
            body = await body_within(request, MAX_FORM_BYTES, "The message from the LMS is too long.")
            form = dict(parse_qsl(body.decode(errors="replace") or request.url.query))
            return await to_thread.run_sync(answer, request, form, limiter=_waiting)
        except LabError as error:
            return launch_pages.refusal(str(error), status_of(error))

    return Route(path, endpoint, methods=list(methods))


def _login(request: Request, form: Form) -> Response:
    is_framed = request.headers.get("sec-fetch-dest") in ("iframe", "frame")
    # Browsers withhold cookies in another site's frame. Only choosing a lab works without them.
    if is_framed and not form.get("target_link_uri", "").endswith(f"{LTI_PATH}choose"):
        return launch_pages.new_window(f"{_here('login')}?{urlencode(form)}")
    key = request.cookies.get(_BROWSER_COOKIE) or Browser().token
    response = RedirectResponse(lms.begin_login(site.store(), form, _launch_url(request), key), 303)
    response.set_cookie(_BROWSER_COOKIE, key, path=_here(""), secure=is_https(request), httponly=True)
    return response


def _launch(request: Request, form: Form) -> Response:
    launch = lms.verify_launch(site.store(), form)
    ticket = _launches.issue(launch)
    if launch.deep_linking is not None:
        return _choose(request, {"ticket": ticket})
    return RedirectResponse(f"{_here('enter')}?{urlencode({'ticket': ticket})}", 303)


def _enter(request: Request, form: Form) -> Response:
    store, launch = site.store(), _launch_of(form)
    if not hmac.compare_digest(
        request.cookies.get(_BROWSER_COOKIE, "").encode(), launch.browser_key.encode()
    ):
        raise Refused(f"This sign-in began in another browser, or cookies are turned off. {START_AGAIN}")
    old = Browser(request.cookies.get(site.cookie_name(), ""), request.client.host if request.client else "")
    answered = form if request.method == "POST" else {}
    problem = _connect_staff(launch, answered)
    asked = lms.questions_for(store, launch, old.token)
    just_connected = "connection_code" in answered or "assist" in answered
    if not asked or (answered and not just_connected):
        try:
            return _signed_in(request, form["ticket"], launch, old, answered)
        except LabError as error:
            if not asked:
                raise
            problem = str(error)
    return launch_pages.questions(_here("enter"), form["ticket"], launch, asked, problem)


def _signed_in(request: Request, ticket: str, launch: lms.Launch, old: Browser, form: Form) -> Response:
    answers = lms.Answers(
        personal_code=form.get("personal_code", ""),
        is_signed_in_student="signed_in_student" in form,
        class_id=form.get("class_id", ""),
        bring_work="bring_work" in form,
    )
    token = Browser().token
    actor, is_new_cookie = lms.sign_in(site.store(), launch, old, token, answers)
    _launches.take(ticket)
    class_id, assignment_id = lms.assignment_behind(site.store(), actor, launch)
    query = {"class": class_id if actor.is_staff else None, "assignment": assignment_id}
    page = "assignments" if not actor.is_staff else "dashboard" if assignment_id else "classes"
    address = f"{site.base_path()}/{page}?{urlencode({name: each for name, each in query.items() if each})}"
    response = RedirectResponse(address.rstrip("?"), 303)
    if is_new_cookie:
        response.headers.append("Set-Cookie", cookie_header(request, token))
        from_thread.run_sync(end_sockets, old.token)
    return response


def _choose(request: Request, form: Form) -> Response:
    store, launch = site.store(), _launch_of(form)
    if launch.deep_linking is None or launch.member.kind != "staff":
        raise Refused("Only the staff of this course can add a lab to it.")
    problem = _connect_staff(launch, form)
    if asked := lms.questions_for(store, launch):
        return launch_pages.questions(_here("choose"), form["ticket"], launch, asked, problem)
    if "lab" in form:
        try:
            lab_id = "" if form["lab"] == launch_pages.NO_LAB else form["lab"]
            return launch_pages.back_to_lms(lms.link_lab(store, launch, lab_id, _launch_url(request)))
        except LabError as error:
            problem = str(error)
    return launch_pages.lab_picker(_here("choose"), form["ticket"], lms.labs_to_link(store, launch), problem)


def _connect_staff(launch: lms.Launch, form: Form) -> str:
    """Acts on the form of staff who are not linked yet, and gives any refusal."""
    try:
        if "connection_code" in form:
            lms.use_connection_code(site.store(), launch, form["connection_code"])
        elif "assist" in form:
            lms.join_as_assistant(site.store(), launch)
    except LabError as error:
        return str(error)
    return ""


def _launch_of(form: Form) -> lms.Launch:
    launch = _launches.look(form.get("ticket", ""))
    if launch is None:
        raise Refused(f"This page was already used, or is too old. {START_AGAIN}")
    return launch


def _here(name: str) -> str:
    return f"{site.base_path()}{LTI_PATH}{name}"


def _root(request: Request) -> str:
    scheme = "https" if is_https(request) else "http"
    return site.announced_address() or f"{scheme}://{request.headers['host']}{site.base_path()}"


def _launch_url(request: Request) -> str:
    return f"{_root(request)}{LTI_PATH}launch"
