"""Writing a file so that it is either complete or not there, and saying why that failed."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from constructions.language import later, say

_STANDARD_STREAMS = (1, 2)
_REASONS = {
    errno.ENOENT: later("No such file or directory"),
    errno.ENOTDIR: later("No such file or directory"),
    errno.EISDIR: later("Is a directory"),
    errno.EACCES: later("Permission denied"),
    errno.EPERM: later("Permission denied"),
    errno.EROFS: later("Read-only file system"),
    errno.ENOSPC: later("No space left on device"),
    errno.EDQUOT: later("No space left on device"),
    errno.EFBIG: later("File too large"),
    errno.ENAMETOOLONG: later("File name too long"),
}


def reason(error: OSError) -> str:
    """The system words its errors in English, so the usual ones are worded here."""
    return say(_REASONS[error.errno]) if error.errno in _REASONS else error.strerror or str(error)


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Give a binary file that takes the place of `path` only if the block ends well.

    An existing file keeps its mode, and a symbolic link is followed. A device, a pipe or the
    process's own output cannot be replaced, so it is written to. An `OSError` names `path`.
    """
    given, temporary = Path(path), None
    try:
        status = given.stat() if given.exists() else None
        if status and (not stat.S_ISREG(status.st_mode) or _is_standard_stream(status)):
            with given.open("ab") as file:
                yield file
            return
        target = Path(os.path.realpath(given))
        if status or given.is_symlink():
            # Renaming would get round a file's write protection, or a loop of links.
            with suppress(FileNotFoundError):
                os.close(os.open(given, os.O_WRONLY))
        temporary = target.with_name(f".durero-{os.urandom(8).hex()}.tmp")
        with temporary.open("xb") as file:
            if status:
                temporary.chmod(stat.S_IMODE(status.st_mode))
            yield file
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(target)
    except OSError as error:
        if error.errno is not None and error.filename in (None, str(temporary)):
            error.filename = os.fspath(path)
        raise
    finally:
        if temporary:
            with suppress(OSError):
                temporary.unlink()


def _is_standard_stream(status: os.stat_result) -> bool:
    """/dev/stdout leads to a regular file when the shell has redirected it to one."""
    for descriptor in _STANDARD_STREAMS:
        with suppress(OSError):
            if os.path.samestat(status, os.fstat(descriptor)):
                return True
    return False
