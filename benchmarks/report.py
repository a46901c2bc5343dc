"""How long the worked example's report takes in each format: `python benchmarks/report.py`.

The experiments run first and are not timed, since a journal stores their results. Every timed run builds
the report and draws all its charts afresh. The first run of a format also loads its libraries.
"""

import io
import platform
import statistics
import sys
import time

from pypdf import PdfReader

from playtest_lab.classroom.journal import JournalSnapshot, example_snapshot
from playtest_lab.reports import FORMATS, Rendered, build_report, render

RUNS = 5
MAX_SECONDS_FOR_TEN_PAGES = 3.0


def timed(snapshot: JournalSnapshot, format: str) -> tuple[float, Rendered]:
    start = time.perf_counter()
    from playtest_lab.reports.charts import forget_charts

    forget_charts()
    rendered = render(build_report(snapshot), format)
    return time.perf_counter() - start, rendered


def main() -> int:
    snapshot = example_snapshot("seven-up")
    charts = len(list(build_report(snapshot).figures()))
    print(f"{platform.platform()}, Python {platform.python_version()}, {charts} charts")
    results = {}
    for format in FORMATS:
        first, rendered = timed(snapshot, format)
        median = statistics.median(timed(snapshot, format)[0] for _ in range(RUNS))
        results[format] = median, rendered
        print(f"{format:6} first {first:.2f} s, then {median:.2f} s, {len(rendered.data) / 1000:,.0f} kB")
    seconds, pdf = results["pdf"]
    pages = len(PdfReader(io.BytesIO(pdf.data)).pages)
    for_ten = seconds * 10 / pages
    print(f"The PDF has {pages} pages: {for_ten:.2f} s for ten, against {MAX_SECONDS_FOR_TEN_PAGES:g} s.")
    return int(for_ten > MAX_SECONDS_FOR_TEN_PAGES)


if __name__ == "__main__":
    sys.exit(main())
