"""`--zx-cov`: gathers coverage from every worker, and reports it."""

from pathlib import Path
from typing import Any

import pytest

from zxmines_tap.measure import coverage_reports
from zxmines_tap.measure.coverage import Counts, Coverage, as_plain_data, from_plain_data


class CoveragePlugin:
    def __init__(self, config: pytest.Config) -> None:
        self.coverage = Coverage()
        self._option = config.option
        self._reports = []
        self._counts: Counts = {}
        self._verdict = ""
        for report in config.option.zx_cov_report:
            kind, _, name = report.partition(":")
            if kind not in coverage_reports.WRITERS:
                raise pytest.UsageError(
                    f"--zx-cov-report takes lcov:FILE or json:FILE, not {report}"
                )
            self._reports.append((kind, Path(name or f"zx-coverage.{kind}").resolve()))

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        self.coverage.merge(
            from_plain_data(getattr(node, "workeroutput", {}).get("zxtap_coverage", []))
        )

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        counts = self.coverage.counts()
        if hasattr(session.config, "workeroutput"):
            session.config.workeroutput["zxtap_coverage"] = as_plain_data(counts)
            return
        if self._option.zx_cov_source:
            folder = Path(self._option.zx_cov_source).resolve()
            counts = {
                p: file for p, file in counts.items() if Path(p).resolve().is_relative_to(folder)
            }
        self._counts = counts
        for kind, path in self._reports:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(coverage_reports.WRITERS[kind](counts), "utf-8")
        wanted = self._option.zx_cov_fail_under
        percent = coverage_reports.overall(counts).percent if counts else 0
        if wanted is not None and percent + 1e-9 < wanted and not self._option.collectonly:
            self._verdict = f"FAIL BASIC coverage is {percent:.2f}%, under the required {wanted:g}%"
            session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        terminalreporter.section("BASIC coverage")
        table = coverage_reports.table(self._counts) if self._counts else "No listing was loaded."
        terminalreporter.write_line(table)
        for kind, path in self._reports:
            terminalreporter.write_line(f"Coverage written as {kind} to {path}")
        if self._verdict:
            terminalreporter.write_line(self._verdict, red=True, bold=True)
