"""Names for downloads and for the files inside a zip."""

import re


def file_name(*words: str, suffix: str) -> str:
    """A name that every file system and download header takes, in any script."""
    stem = re.sub(r"[\W_]+", "-", " ".join(words).lower())[:60].strip("-")
    # Windows keeps these names for devices, whatever follows the dot.
    if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem):
        stem += "-file"
    return (stem or "untitled") + suffix
