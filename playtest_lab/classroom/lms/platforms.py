"""Registering an LMS with this server, and the key with which the server signs its own messages."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from jwcrypto.jwk import JWK
from pylti1p3.registration import Registration
from sqlalchemy import select
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_lab.classroom.access import Actor, Refused, check_line
from playtest_lab.classroom.limits import IDENTIFIER_LENGTH, NAME_LENGTH
from playtest_lab.classroom.people import codes
from playtest_lab.classroom.schema.lms import LmsClass, LmsCourse, LmsPlatform
from playtest_lab.classroom.store import Store

MAX_PLATFORMS = 20
MAX_URL_LENGTH = 2_000
_KEY = "lms_private_key"
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


@dataclass(frozen=True)
class Platform:
    name: str
    issuer: str
    client_id: str
    login_url: str
    token_url: str
    keys_url: str
    deployment_ids: Sequence[str] = ()
    token_audience: str = ""
    id: str = ""


def list_platforms(store: Store, actor: Actor) -> list[Platform]:
    with store.reading() as db:
        _require_owner(db, actor)
        return [describe(row) for row in db.scalars(select(LmsPlatform).order_by(LmsPlatform.name))]


def has_platform(store: Store) -> bool:
    with store.reading() as db:
        return db.scalar(select(LmsPlatform.id).limit(1)) is not None


def save_platform(store: Store, actor: Actor, platform: Platform) -> str:
    """Add it, or change the one with its id. An LMS can sign people in, so only the server's owner may."""
    with store.writing() as db:
        _require_owner(db, actor)
        others = db.scalars(select(LmsPlatform).where(LmsPlatform.id != platform.id)).all()
        row = db.get(LmsPlatform, platform.id) or LmsPlatform()
        row.name = check_line(platform.name, "The name", NAME_LENGTH)
        row.issuer = check_line(platform.issuer, "The issuer", IDENTIFIER_LENGTH)
        row.client_id = check_line(platform.client_id, "The client id", IDENTIFIER_LENGTH)
        row.login_url = check_url(platform.login_url, "The authentication address")
        row.token_url = check_url(platform.token_url, "The access token address")
        row.keys_url = check_url(platform.keys_url, "The public keys address")
        row.token_audience = check_line(
            platform.token_audience, "The audience", MAX_URL_LENGTH, required=False
        )
        row.deployment_ids = [
            check_line(each, "A deployment id", IDENTIFIER_LENGTH) for each in platform.deployment_ids
        ]
        if any((each.issuer, each.client_id) == (row.issuer, row.client_id) for each in others):
            raise LabError("An LMS with this issuer and client id is already registered.")
        if len(others) >= MAX_PLATFORMS:
            raise LabError(f"A server can have {MAX_PLATFORMS} LMS registrations; remove one first.")
        if codes.site_value(db, _KEY) is None:
            key = JWK.generate(kty="RSA", size=2048)
            codes.set_site_value(db, _KEY, key.export_to_pem(private_key=True, password=None).decode())
        db.add(row)
    return row.id


def remove_platform(store: Store, actor: Actor, platform_id: str) -> None:
    with store.writing() as db:
        _require_owner(db, actor)
        in_use = select(LmsClass.class_id).join(LmsCourse).where(LmsCourse.platform_id == platform_id)
        if db.scalar(in_use.limit(1)):
            raise LabError("A class is still connected to this LMS. Disconnect the class first.")
        if row := db.get(LmsPlatform, platform_id):
            db.delete(row)


def public_keys(store: Store) -> dict[str, Any]:
    """The key set that an LMS checks our messages against. It is empty until an LMS is registered."""
    with store.reading() as db:
        private = codes.site_value(db, _KEY)
    return {"keys": [Registration.get_jwk(_public_half(private))] if private else []}


def registration(db: Session, platform_id: str) -> Registration:
    row, private = db.get_one(LmsPlatform, platform_id), codes.site_value(db, _KEY) or ""
    return (
        Registration()
        .set_issuer(row.issuer)
        .set_client_id(row.client_id)
        .set_auth_token_url(row.token_url)
        .set_auth_audience(row.token_audience)
        .set_key_set_url(row.keys_url)
        .set_tool_private_key(private)
        .set_tool_public_key(_public_half(private))
    )


def describe(row: LmsPlatform) -> Platform:
    return Platform(
        row.name,
        row.issuer,
        row.client_id,
        row.login_url,
        row.token_url,
        row.keys_url,
        row.deployment_ids,
        row.token_audience,
        row.id,
    )


def check_url(url: str, what: str) -> str:
    """Tokens and grades must not cross a network unencrypted."""
    url = check_line(url, what, MAX_URL_LENGTH)
    try:
        parts = urlsplit(url)
    except ValueError as error:
        raise LabError(f"{what} is not a web address.") from error
    if not parts.hostname or parts.scheme not in (
        "https",
        "http" if parts.hostname in _LOOPBACK else "https",
    ):
        raise LabError(f"{what} must start with https://")
    return url


def _public_half(private: str) -> str:
    public: bytes = JWK.from_pem(private.encode()).export_to_pem()
    return public.decode()


def _require_owner(db: Session, actor: Actor) -> None:
    if codes.site_value(db, "owner") != actor.person_id:
        raise Refused("Only the instructor who runs this server can register an LMS.")
