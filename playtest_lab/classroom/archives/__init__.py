"""A journal as one ZIP file, with its games, experiments, photos and report outline."""

from playtest_lab.classroom.archives.exporter import archive_omissions, export_archive
from playtest_lab.classroom.archives.importer import import_archive
from playtest_lab.classroom.archives.zip_format import read_archive

__all__ = ["archive_omissions", "export_archive", "import_archive", "read_archive"]
