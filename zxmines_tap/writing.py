"""Putting bytes in a file so that nothing else about it changes, and a failure loses nothing."""

import errno
import os
import stat
import sys
from contextlib import suppress

_STANDARD_OUTPUT, _STANDARD_ERROR = 1, 2
_DESCRIPTOR_FOLDERS = ("/dev/fd", "/proc/self/fd", "/proc/thread-self/fd")
_MOST_LINKS = 40  # As many as Linux follows.
_DISK_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)
_ANYONE_MAY_WRITE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


def write(path: str, data: bytes) -> None:
    """Give a file these contents, or add them to a stream that is open. Raises OSError."""
    if (descriptor := _open_stream(path)) is not None:
        # Opening it again would empty a log that the shell had opened with >>.
        _write_all(descriptor, data)
        return
    try:
        old = os.stat(path)
    except FileNotFoundError:
        _replace(path, data, None)
        return
    _refuse_unwritable(path, old)
    if not stat.S_ISREG(old.st_mode):
        with open(path, "wb") as device:
            device.write(data)
    # A new file would lack the other hard links, and on Windows the owner and permissions too.
    elif old.st_nlink > 1 or os.name == "nt":
        _overwrite(path, data)
    else:
        try:
            _replace(path, data, old)
        except OSError as fault:
            if fault.errno in _DISK_FAULTS:
                raise
            # The folder is read-only, say, or the file belongs to someone else.
            _overwrite(path, data)


def check(path: str) -> None:
    """Raise the OSError that `write` would, as far as can be told without the data."""
    if (descriptor := _open_stream(path)) is not None:
        os.write(descriptor, b"")
        return
    try:
        _refuse_unwritable(path, os.stat(path))
    except FileNotFoundError:
        # Only making a file shows whether the folder takes one.
        temporary = _temporary_beside(_target(path))
        open(temporary, "xb").close()
        os.remove(temporary)


def _refuse_unwritable(path: str, old: os.stat_result) -> None:
    if stat.S_ISDIR(old.st_mode):
        raise OSError(errno.EISDIR, "it is a folder", path)
    # The system would let root write to it, and let anyone rename another file over it.
    is_marked = stat.S_ISREG(old.st_mode) and not old.st_mode & _ANYONE_MAY_WRITE
    if is_marked or not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, "it is read-only", path)


def descriptor_named(path: str) -> int | None:
    """1 for /dev/stdout, 3 for /dev/fd/3, and the same for a link to either."""
    for _ in range(_MOST_LINKS):
        folder, name = os.path.split(path)
        is_number = name.isascii() and name.isdigit() and len(name) < 10
        if is_number and os.path.realpath(folder) in map(os.path.realpath, _DESCRIPTOR_FOLDERS):
            return int(name)
        if not os.path.islink(path):
            break
        path = os.path.join(folder, os.readlink(path))
    return None


def is_standard_output(path: str) -> bool:
    """By any name, such as /dev/stdout or that of the file to which the shell has sent it."""
    named = descriptor_named(path)
    return named == _STANDARD_OUTPUT or _is_open_as(named or path, _STANDARD_OUTPUT)


def _open_stream(path: str) -> int | None:
    if (descriptor := descriptor_named(path)) is not None:
        return descriptor
    return next((n for n in (_STANDARD_OUTPUT, _STANDARD_ERROR) if _is_open_as(path, n)), None)


def _is_open_as(path: str | int, descriptor: int) -> bool:
    try:
        file, stream = os.stat(path), os.fstat(descriptor)
    except OSError:
        return False
    # Windows gives every pipe and device the number 0.
    return file.st_ino != 0 and os.path.samestat(file, stream)


def _write_all(descriptor: int, data: bytes) -> None:
    with open(descriptor, "wb", closefd=False) as stream:
        stream.write(data)


def _target(path: str) -> str:
    return os.path.realpath(path) if os.path.islink(path) else path


def _temporary_beside(target: str) -> str:
    # Not made from the target's name, which may already be as long as a name can be.
    return os.path.join(os.path.dirname(target), f".zxtap-{os.urandom(6).hex()}")


def _replace(path: str, data: bytes, old: os.stat_result | None) -> None:
    """Write a new file and rename it, so that nobody ever sees half of it."""
    target = _target(path)
    temporary = _temporary_beside(target)
    mode = 0o600 if old else 0o666  # What was private stays so while it is being written.
    try:
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
        if old:
            _copy_properties(target, old, temporary)
        os.replace(temporary, target)
    except BaseException:
        with suppress(OSError):
            os.remove(temporary)
        raise


def _copy_properties(source: str, old: os.stat_result, copy: str) -> None:
    if sys.platform != "win32":
        os.chown(copy, old.st_uid, old.st_gid)
    if sys.platform == "linux":
        for name in os.listxattr(source):  # Access control lists are among these.
            os.setxattr(copy, name, os.getxattr(source, name))
    os.chmod(copy, stat.S_IMODE(old.st_mode))


def _overwrite(path: str, data: bytes) -> None:
    """Write into the file itself, and put its old contents back if that fails."""
    with open(path, "r+b", buffering=0) as file:
        old = file.readall()
        try:
            # The part that needs more room goes first, so a full disk finds the rest untouched.
            file.seek(len(old))
            _write_all(file.fileno(), data[len(old) :])
            file.seek(0)
            _write_all(file.fileno(), data[: len(old)])
            file.truncate(len(data))
        except BaseException:
            file.truncate(len(old))
            file.seek(0)
            _write_all(file.fileno(), old)
            raise
