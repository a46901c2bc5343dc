"""Codes that people read aloud and type on phones, and the hashes that secrets are stored as."""

import hashlib
import hmac
import secrets
import unicodedata

from sqlalchemy import select
from sqlalchemy.orm import InstrumentedAttribute, Session

from playtest_lab.classroom.schema.people import Person, SiteValue

# Nothing that looks like something else, and no vowels to spell words with.
ALPHABET = "23456789CDFHJKMNPQRTVWX"
SHARED_CODE_LENGTH = 6
STUDENT_CODE_LENGTH = 12
STAFF_CODE_LENGTH = 16
PAIRING_CODE_LENGTH = 8
CHECK_CODE_LENGTH = 3
_PASSPHRASE_COST = (2**14, 8, 5)
# A code is long and random, so a lighter hash protects it, and a whole class can join at once.
# Stored hashes do not name this cost, so changing it would lock out every student.
_CODE_COST = (2**11, 8, 1)


def new_code(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def in_fours(code: str) -> str:
    return "-".join(code[start : start + 4] for start in range(0, len(code), 4))


def tidy_code(typed: str) -> str:
    """A code whatever its case, spaces and dashes."""
    letters = unicodedata.normalize("NFKC", typed[:100]).upper()
    return "".join(letter for letter in letters if letter.isascii() and letter.isalnum())


def unused_code(db: Session, column: InstrumentedAttribute[str] | InstrumentedAttribute[str | None]) -> str:
    while True:
        code = new_code(SHARED_CODE_LENGTH)
        if db.scalar(select(column).where(column == code)) is None:
            return code


def hash_token(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def hash_code(db: Session, typed: str) -> str:
    """One salt serves the whole site, because a code alone must find its owner."""
    return _scrypt(tidy_code(typed), site_value(db, "code_salt") or "", _CODE_COST)


def hash_new_code(db: Session, code: str) -> str:
    if site_value(db, "code_salt") is None:
        set_site_value(db, "code_salt", secrets.token_hex(16))
    return hash_code(db, code)


def give_personal_code(db: Session, person: Person) -> str:
    code = new_code(STUDENT_CODE_LENGTH if person.role == "student" else STAFF_CODE_LENGTH)
    person.code_hash = hash_new_code(db, code)
    return in_fours(code)


def hash_passphrase(passphrase: str) -> str:
    salt = secrets.token_hex(16)
    return "$".join(
        ["scrypt", *map(str, _PASSPHRASE_COST), salt, _scrypt(passphrase, salt, _PASSPHRASE_COST)]
    )


def passphrase_matches(passphrase: str, stored: str) -> bool:
    _, n, r, p, salt, expected = stored.split("$")
    return hmac.compare_digest(_scrypt(passphrase, salt, (int(n), int(r), int(p))), expected)


def _scrypt(secret: str, salt: str, cost: tuple[int, int, int]) -> str:
    n, r, p = cost
    typed = unicodedata.normalize("NFKC", secret.strip()).encode(errors="replace")
    return hashlib.scrypt(typed, salt=salt.encode(), n=n, r=r, p=p, dklen=32).hex()


def site_value(db: Session, name: str) -> str | None:
    return db.scalar(select(SiteValue.value).where(SiteValue.name == name))


def set_site_value(db: Session, name: str, value: str) -> None:
    db.merge(SiteValue(name=name, value=value))
    db.flush()
