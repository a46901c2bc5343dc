"""Every request to an LMS goes through here, with a time limit and a plain sentence for each failure."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import requests
from pylti1p3.exception import LtiException, LtiServiceException
from pylti1p3.registration import Registration
from pylti1p3.service_connector import ServiceConnector

from playtest_engine.errors import LabError
from playtest_engine.wording import shorten
from playtest_lab.classroom.lms.platforms import check_url

TIMEOUT_SECONDS = 15.0
MAX_PAGES = 200


class Unreachable(LabError):
    """The LMS did not answer, so the next request would only wait as long."""


class Rejected(LabError):
    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class LmsSession(requests.Session):
    """The library sets no time limit, and follows "next page" links without end."""

    def __init__(self) -> None:
        super().__init__()
        self.headers["User-Agent"] = "Playtest Lab"
        self._pages = 0

    def send(self, request: requests.PreparedRequest, **options: Any) -> requests.Response:
        check_url(request.url or "", "An address that the LMS gave")
        self._pages += request.method == "GET"
        if self._pages > MAX_PAGES:
            raise LabError(f"The LMS sent a list of more than {MAX_PAGES} pages.")
        options["timeout"] = TIMEOUT_SECONDS
        try:
            return super().send(request, **options)
        except requests.Timeout as error:
            raise Unreachable(f"The LMS did not answer within {TIMEOUT_SECONDS:g} seconds.") from error
        except requests.RequestException as error:
            raise Unreachable("This server could not connect to the LMS.") from error


class Connector(ServiceConnector):
    """Keeps its access tokens for one job, which ends long before they do."""

    def __init__(self, registration: Registration, session: LmsSession) -> None:
        super().__init__(registration, session)
        self._tokens: dict[str, str] = {}

    def _get_cached_access_token(self, scope_key: str) -> str | None:
        return self._tokens.get(scope_key)

    def _cache_access_token(self, scope_key: str, access_token: str, expires_in: float) -> None:
        self._tokens[scope_key] = access_token


@contextmanager
def plain_failures() -> Iterator[None]:
    try:
        yield
    except LtiServiceException as error:
        status, said = error.response.status_code, shorten(" ".join(error.response.text.split()), 160)
        raise Rejected(f"The LMS refused the request (HTTP {status}). {said}".strip(), status) from error
    except LtiException as error:
        raise LabError(f"The LMS does not allow this: {shorten(str(error), 160)}") from error
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise LabError("The LMS sent an answer that is not valid LTI 1.3.") from error
