import errno
import os
import stat
from pathlib import Path

import pytest

from zxmines_tap import files
from zxmines_tap.diagnostics import InputError
from zxmines_tap.tests.helpers import zxtap

MESSY, TIDY, RENUMBERED = b"1 cls\n", b"   1 CLS\n", b"10 cls\n"

posix_only = pytest.mark.skipif(os.name == "nt", reason="Windows has no such thing")
rewriters = pytest.mark.parametrize(("command", "new"), [("fmt", TIDY), ("renumber", RENUMBERED)])


def folder():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def failing(code):
    def fail(*_):
        raise OSError(code, os.strerror(code))

    return fail


@pytest.mark.parametrize("command", ["fmt a.bas", "renumber a.bas", "build b.bas -o a.tap"])
def test_a_read_only_file_is_refused_even_to_root(write, command):
    write("b.bas", MESSY)
    for name in ("a.bas", "a.tap"):
        write(name, MESSY).chmod(0o444)
    result = zxtap(*command.split())
    assert result.exit_code == 1 and result.stderr.endswith(": it is read-only\n")
    assert folder() == dict.fromkeys(("a.bas", "b.bas", "a.tap"), MESSY)


@rewriters
def test_hard_links_stay_one_file(write, command, new):
    os.link(write("a.bas", MESSY), "b.bas")
    assert zxtap(command, "a.bas").exit_code == 0
    assert folder() == {"a.bas": new, "b.bas": new} and os.path.samefile("a.bas", "b.bas")


@pytest.mark.parametrize("new", [b"", b"ab", b"abcd", b"abcdefgh"])
def test_a_linked_file_may_shrink_or_grow(write, new):
    os.link(write("a", b"1234"), "b")
    files.write_file("a", new)
    assert folder() == {"a": new, "b": new}


@posix_only
@rewriters
def test_the_mode_and_a_symbolic_link_stay(write, command, new):
    write("a.bas", MESSY).chmod(0o751)
    os.symlink("a.bas", "link.bas")
    assert zxtap(command, "link.bas").exit_code == 0
    assert folder() == {"a.bas": new, "link.bas": new} and os.path.islink("link.bas")
    assert stat.S_IMODE(os.stat("a.bas").st_mode) == 0o751


@posix_only
def test_a_new_file_has_the_usual_mode(write):
    files.write_file("a", b"1")
    assert os.stat("a").st_mode == write("b", b"1").stat().st_mode


@posix_only
@pytest.mark.parametrize("may_give_away", [True, False])
def test_the_owner_stays(write, monkeypatch, may_give_away):
    path = write("a.bas", MESSY)
    if os.geteuid() == 0:
        os.chown(path, 1234, 5678)
    before = path.stat()
    if not may_give_away:
        monkeypatch.setattr(os, "chown", failing(errno.EPERM))
    assert zxtap("fmt", path).exit_code == 0
    after = path.stat()
    assert (after.st_uid, after.st_gid) == (before.st_uid, before.st_gid)
    assert folder() == {"a.bas": TIDY} and (after.st_ino != before.st_ino) == may_give_away


def test_extended_attributes_stay(write):
    path = write("a.bas", MESSY)
    try:
        os.setxattr(path, "user.note", b"mine")
    except (AttributeError, OSError):
        pytest.skip("this file system has none")
    assert zxtap("fmt", path).exit_code == 0
    assert (path.read_bytes(), os.getxattr(path, "user.note")) == (TIDY, b"mine")


@pytest.mark.skipif(os.name == "nt", reason="there the limit is on the whole path")
def test_the_longest_name(write):
    name = "n" * 251
    write(f"{name}.bas", MESSY)
    assert zxtap("fmt", f"{name}.bas").exit_code == zxtap("build", f"{name}.bas").exit_code == 0
    assert sorted(folder()) == [f"{name}.bas", f"{name}.tap"]


@pytest.mark.parametrize("name", ["new", "old", "linked"])
def test_a_full_disk_leaves_every_file_as_it_was(write, name):
    resource = pytest.importorskip("resource")
    write("old", b"old")
    os.link(write("linked", b"linked"), "link")
    before, limits = folder(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        with pytest.raises(InputError, match=f"can't write {name}: File too large"):
            files.write_file(name, bytes(200))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert folder() == before


def test_a_rename_that_fails_leaves_no_temporary_file(write, monkeypatch):
    monkeypatch.setattr(os, "replace", failing(errno.EACCES))
    with pytest.raises(InputError, match="can't write a: Permission denied"):
        files.write_file("a", b"1")
    assert folder() == {}


@pytest.mark.parametrize("name", [".", "none/", "a\0b"])
def test_what_is_no_files_name_is_refused(write, name):
    with pytest.raises(InputError, match="can't write"):
        files.write_file(name, b"1")
    with pytest.raises(InputError, match="can't read"):
        files.read_file(name, 1)
    assert folder() == {}


def test_a_build_does_not_overwrite_its_profile(write):
    write("a.bas", "10 STOP")
    profile = write("counts", '{"statements": []}')
    result = zxtap("build", "a.bas", "--profile", profile, "-o", profile)
    assert result.exit_code == 1 and "won't be overwritten" in result.stderr
