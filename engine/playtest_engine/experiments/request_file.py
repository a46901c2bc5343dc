"""An experiment as a file. It holds the request alone: no results to trust, and no code or path to run."""

import json
import re
from pathlib import Path

from playtest_engine.errors import LabError
from playtest_engine.experiments.request import Request, make_request
from playtest_engine.text_files import decode

FORMAT = "playtest-lab experiment"
VERSION = 2
MAX_FILE_BYTES = 1_000_000
NOT_OURS = "That is not an experiment file; make one in a notebook with result.save('name.json')."


def request_bytes(request: Request) -> bytes:
    document = {"format": FORMAT, "version": VERSION, "request": request.model_dump(mode="json")}
    return json.dumps(document, indent=2).encode() + b"\n"


def save_request(request: Request, file: Path) -> Path:
    if len(data := request_bytes(request)) > MAX_FILE_BYTES:
        raise LabError(f"These rulebooks come to over {MAX_FILE_BYTES // 10**6} MB; save fewer versions.")
    try:
        file.write_bytes(data)
    except OSError as error:
        raise LabError(f"{file} cannot be written ({error.strerror}).") from None
    return file


def open_request(file: Path) -> Request:
    try:
        with file.open("rb") as opened:
            return read_request(opened.read(MAX_FILE_BYTES + 1))
    except OSError as error:
        raise LabError(f"{file} cannot be read ({error.strerror}).") from None


def read_request(data: bytes) -> Request:
    if len(data) > MAX_FILE_BYTES:
        raise LabError(f"An experiment file can be at most {MAX_FILE_BYTES // 10**6} MB.")
    try:
        file = decode(data)
        document = json.loads(file.text)
        # Refuses halves of surrogate pairs, which no database or page can hold.
        json.dumps(document, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        if FORMAT not in error.doc:
            raise LabError(NOT_OURS) from None
        raise LabError(f"That experiment file is damaged at line {error.lineno}; save it again.") from None
    except (LabError, ValueError, RecursionError):
        raise LabError(NOT_OURS) from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise LabError(NOT_OURS)
    if not file.is_unicode:
        # JSON is always Unicode, and nothing here would show a wrongly guessed letter before it is saved.
        raise LabError("That experiment file was saved again in an older encoding; save it as UTF-8.")
    version, fields = document.get("version"), document.get("request")
    if type(version) is int and version > VERSION:
        raise LabError("That experiment was saved by a newer Playtest Lab; update this one to read it.")
    if version not in (1, VERSION) or not isinstance(fields, dict):
        raise LabError(NOT_OURS)
    if isinstance(games := fields.get("games"), float) and games.is_integer():
        fields["games"] = int(games)
    if isinstance(seed := fields.get("seed"), float) and seed.is_integer() and seed < 2**53:
        fields["seed"] = int(seed)
    request = make_request(**fields)
    if not all(re.fullmatch(r"[\w -]+", name) for name in (request.game, *(ref.id for ref in request.refs))):
        raise LabError("An experiment file names its game by id, never by path.")
    return request
