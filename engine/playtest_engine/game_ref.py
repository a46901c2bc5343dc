"""A game as a value, which can be compared, stored and sent to a worker. `catalog.load_game` loads it."""

import hashlib
from dataclasses import dataclass, field
from typing import Self

from playtest_engine.errors import LabError

MAX_SOURCE = 100_000
MAX_NAME = 200


@dataclass(frozen=True)
class GameRef:
    """Without a `source`, it names an installed game: a built-in one, or a file in the games folder.

    Python is never a `source`, so a ref from a browser or an uploaded file cannot bring code to run.
    """

    id: str
    digest: str = ""
    """Changes whenever the same seed and moves would give another game. Empty if it was never recorded."""
    language: str = ""
    """What `source` is written in: a key of `catalog.LANGUAGES`."""
    source: str = field(default="", repr=False)
    path: str = field(default="", compare=False)
    """Of a Python file outside the games folder. Workers receive it, but JSON never holds it."""

    @classmethod
    def of_source(cls, game_id: str, language: str, source: str) -> Self:
        if len(source) > MAX_SOURCE:
            raise LabError(f"A game's text can have {MAX_SOURCE:,} characters at most.")
        content = f"{language}\n{source}".encode(errors="surrogatepass")
        return cls(game_id, hashlib.sha256(content).hexdigest()[:16], language, source)

    def to_json(self) -> dict[str, str]:
        text = {"language": self.language, "source": self.source} if self.language else {}
        return {"id": self.id, "digest": self.digest, **text}

    @classmethod
    def from_json(cls, data: object) -> Self:
        """The digest of a source is worked out again, so that one text cannot pass for another."""
        if (
            not isinstance(data, dict)
            or not {"id"} <= data.keys() <= {"id", "digest", "language", "source"}
            or not all(isinstance(value, str) for value in data.values())
            or any(len(value) > MAX_NAME for key, value in data.items() if key != "source")
            or (data.get("source") and not data.get("language"))
        ):
            raise LabError("The game's name or text is damaged.")
        if data.get("language"):
            return cls.of_source(data["id"], data["language"], data.get("source", ""))
        return cls(data["id"], data.get("digest", ""))
