"""An LMS on loopback. Open edX's own code makes and checks every LTI message; this file only serves it."""

import json
import threading
from functools import cache
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import django
from django.conf import settings
from jwcrypto.jwk import JWK

from playtest_lab.classroom import lms

if not settings.configured:
    settings.configure(
        PLATFORM_NAME="Sample LMS",
        USE_TZ=True,
        SECRET_KEY="for tests",
        LOGGING_CONFIG=None,
        TIME_ZONE=None,
        INSTALLED_APPS=[
            "django.contrib.auth",
            "django.contrib.contenttypes",
            "config_models",
            "waffle",
            "lti_consumer",
        ],
    )
    django.setup()

from lti_consumer.data import Lti1p3LaunchData
from lti_consumer.lti_1p3.consumer import LtiAdvantageConsumer
from lti_consumer.lti_1p3.extensions.rest_framework import serializers
from lti_consumer.utils import get_data_from_cache

CLIENT_ID = "sample-client"
SCOPE = "https://purl.imsglobal.org/spec/"


@cache
def private_key(name):
    return JWK.generate(kty="RSA", size=2048).export_to_pem(private_key=True, password=None).decode()


class OpenEdx:
    """It is called `localhost` and the app `127.0.0.1`, so a browser treats them as two sites."""

    def __init__(self, tool_url):
        self.tool = f"{tool_url}/lab/lti"
        self.tool_keys = {"tool_keyset_url": f"{self.tool}/keys"}
        self.users, self.links, self.columns, self.scores, self.posts = {}, [], {}, {}, []
        self.page_size, self.endless_roster, self.unknown_users = 2, False, set()
        self.hangs_on, self._stopping = lambda path: False, threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.site = self
        self.url = f"http://localhost:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._stopping.set()
        self._server.shutdown()
        self._server.server_close()

    @property
    def registration(self):
        urls = (f"{self.url}/{name}" for name in ("authorize", "token", "keys"))
        return lms.Platform("Sample LMS", self.url, CLIENT_ID, *urls, ["1"])

    def enroll(self, subject, role="student", name=None, email=None):
        self.users[subject] = {"role": role, "name": name, "email": email}

    def consumer(self, key="platform"):
        consumer = LtiAdvantageConsumer(
            self.url,
            f"{self.tool}/login",
            f"{self.tool}/launch",
            CLIENT_ID,
            "1",
            private_key(key),
            "key-1",
            [f"{self.tool}/launch"],
            **self.tool_keys,
        )
        consumer.enable_deep_linking(f"{self.tool}/choose", f"{self.url}/return")
        return consumer

    def login_url(self, subject, link=None, choosing=False, course="course-1"):
        data = Lti1p3LaunchData(
            subject,
            self.users[subject]["role"],
            "config",
            f"link-{link}-{choosing}-{course}",
            message_type="LtiDeepLinkingRequest" if choosing else "LtiResourceLinkRequest",
            context_id=course,
            deep_linking_content_item_id=link,
        )
        return self.consumer().prepare_preflight_url(data)

    def launch_form(self, asked):
        data, consumer = get_data_from_cache(asked["lti_message_hint"]), self.consumer()
        user = self.users[data.user_id]
        consumer.set_user_data(data.user_id, user["role"], user["name"], user["email"])
        consumer.set_resource_link_claim(data.resource_link_id)
        consumer.set_context_claim(data.context_id, context_title="Design <b>101</b>")
        consumer.enable_nrps(f"{self.url}/members")
        consumer.enable_ags(f"{self.url}/columns", allow_programmatic_grade_interaction=True)
        if data.deep_linking_content_item_id is not None:
            link = self.links[data.deep_linking_content_item_id]
            consumer.set_dl_content_launch_parameters(link["url"], link.get("custom"))
        return consumer.generate_launch_request(asked)

    def accept_link(self, token):
        for item in self.consumer().check_and_decode_deep_linking_token(token):
            serializers.LtiDlLtiResourceLinkSerializer(data=item).is_valid(raise_exception=True)
            self.links.append(item)
            if "lineItem" in item:
                self._add_column(item["lineItem"])

    def answer(self, method, path, query, headers, body):
        """The status, the body, and any more headers."""
        form = dict(parse_qsl(body))
        if self.hangs_on(path):
            self._stopping.wait()
        if path == "/keys":
            return 200, self.consumer().get_public_keyset()
        if path == "/token":
            return 200, self.consumer().access_token(form)
        if path == "/course":
            return 200, f'<iframe width="700" height="800" src="{escape(query["src"])}"></iframe>'
        if path == "/authorize":
            fields = "".join(f'<input name="{k}" value="{v}">' for k, v in self.launch_form(query).items())
            send = "<script>document.forms[0].submit()</script>"
            return 200, f'<form method="post" action="{query["redirect_uri"]}">{fields}</form>{send}'
        if path == "/return":
            self.accept_link(form["JWT"])
            return 200, "The link is in the course."
        needs = "lti-ags/scope/score" if path.endswith("/scores") else "lti-ags/scope/lineitem"
        needs = "lti-nrps/scope/contextmembership.readonly" if path == "/members" else needs
        if not self.consumer().check_token(headers["Authorization"].split()[1], [SCOPE + needs]):
            return 403, {"detail": "Missing scope."}
        if path == "/members":
            return self._members(int(query.get("page", 0)))
        if path == "/columns":
            return 200, self._add_column(json.loads(body)) if method == "POST" else [*self.columns.values()]
        column = self.url + path.removesuffix("/scores")
        if column not in self.columns:
            return 404, {"detail": "Not found."}
        return self._score(column, json.loads(body)) if method == "POST" else (200, self.columns[column])

    def _members(self, page):
        rows = [
            {"external_id": subject, "roles": [user["role"]], **{k: v for k, v in user.items() if v}}
            for subject, user in self.users.items()
        ]
        end = (page + 1) * self.page_size
        listed = serializers.LtiNrpsContextMemberPIISerializer(rows[end - self.page_size : end], many=True)
        members = [each | {"roles": sorted(each["roles"])} for each in listed.data]
        more = {"Link": f'<{self.url}/members?{urlencode({"page": page + 1})}>; rel="next"'}
        return 200, {"members": members}, more if end < len(rows) or self.endless_roster else {}

    def _add_column(self, item):
        serializers.LtiAgsLineItemSerializer(data=item).is_valid(raise_exception=True)
        self.posts.append("column")
        url = f"{self.url}/columns/{len(self.posts)}"
        self.columns[url] = item | {"id": url}
        return self.columns[url]

    def _score(self, column, score):
        checked = serializers.LtiAgsScoreSerializer(data=score)
        if not checked.is_valid() or score["userId"] in self.unknown_users:
            return 422, checked.errors or {"detail": "User not found in course."}
        self.posts.append(score["userId"])
        self.scores[column, score["userId"]] = score
        return 200, score

    def grades(self):
        return {
            subject: (score.get("scoreGiven"), score.get("scoreMaximum"))
            for (column, subject), score in self.scores.items()
            if column in self.columns
        }


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url, body = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if url.path == "/favicon.ico":
            return self.send_error(404)
        status, answer, *more = self.server.site.answer(
            self.command, url.path, dict(parse_qsl(url.query)), self.headers, body.decode()
        )
        self.send_response(status)
        self.send_header("Content-Type", "text/html" if isinstance(answer, str) else "application/json")
        for name, value in (more[0] if more else {}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write((answer if isinstance(answer, str) else json.dumps(answer)).encode())
        return None

    do_POST = do_GET

    def log_message(self, *_):
        pass
