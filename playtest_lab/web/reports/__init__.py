"""Reports on a page: arranging, previewing and downloading them."""

from playtest_lab.web.reports.preview import (
    download_links,
    rule_sheet_button,
    show_font_warnings,
    show_report,
)

__all__ = ["download_links", "rule_sheet_button", "show_font_warnings", "show_report"]
