"""`--zx-cov`: gathers coverage from every worker, and reports it."""

from pathlib import Path
from typing import Any

import pytest

from zxmines_tap import files
from zxmines_tap.diagnostics import InputError, printable
from zxmines_tap.measure import coverage_reports
from zxmines_tap.measure.coverage import Counts, Coverage, as_plain_data, from_plain_data
from zxmines_tap.testing.terminal import allow_printing


class CoveragePlugin:
    def __init__(self, config: pytest.Config) -> None:
        self.coverage = Coverage()
        self._option = config.option
        self._reports = []
        self._counts: Counts = {}
        self._notes: list[str] = []
        self._faults: list[str] = []
        for report in config.option.zx_cov_report:
            kind, _, name = report.partition(":")
            if kind not in coverage_reports.WRITERS:
                raise pytest.UsageError(
                    f"--zx-cov-report takes lcov:FILE or json:FILE, not {report}"
                )
            self._reports.append((kind, Path(name or f"zx-coverage.{kind}").absolute()))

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
            # A name that isn't UTF-8 is written as the bytes that it has on disk.
            data = coverage_reports.WRITERS[kind](counts).encode(errors="surrogateescape")
            try:
                files.write_file_and_folders(str(path), data)
                self._notes.append(printable(f"Coverage written as {kind} to {path}"))
            except InputError as fault:
                self._faults.append(f"FAIL {fault}")
        wanted = self._option.zx_cov_fail_under
        percent = coverage_reports.overall(counts).percent if counts else 0
        if wanted is not None and percent + 1e-9 < wanted and not self._option.collectonly:
            self._faults.append(
                f"FAIL BASIC coverage is {percent:.2f}%, under the required {wanted:g}%"
            )
        if self._faults:
            session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        terminalreporter.section("BASIC coverage")
        table = coverage_reports.table(self._counts) if self._counts else "No listing was loaded."
        allow_printing("".join((table, *self._notes, *self._faults)))
        for text in (table, *self._notes):
            terminalreporter.write_line(text)
        for text in self._faults:
            terminalreporter.write_line(text, red=True, bold=True)
