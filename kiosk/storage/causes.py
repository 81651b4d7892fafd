"""Why the system refused. It gives its reasons only in English, so the common ones are messages here."""

import errno

from languages import Text, in_context, verbatim

_CAUSES = {
    errno.ENOSPC: in_context("system error", "No space left on device"),
    errno.EDQUOT: in_context("system error", "Disk quota exceeded"),
    errno.EACCES: in_context("system error", "Permission denied"),
    errno.EPERM: in_context("system error", "Operation not permitted"),
    errno.EROFS: in_context("system error", "Read-only file system"),
    errno.EIO: in_context("system error", "Input/output error"),
    errno.ENOENT: in_context("system error", "No such file or directory"),
    errno.EEXIST: in_context("system error", "File exists"),
    errno.EISDIR: in_context("system error", "Is a directory"),
    errno.ENOTDIR: in_context("system error", "Not a directory"),
    errno.EADDRINUSE: in_context("system error", "Address already in use"),
    errno.EADDRNOTAVAIL: in_context("system error", "Cannot assign requested address"),
}


def cause_of(error: Exception) -> Text:
    """With no full stop, and without the file's name."""
    if not isinstance(error, OSError):
        return verbatim(str(error))
    return _CAUSES.get(error.errno or 0) or verbatim(error.strerror or str(error))


def cannot_save(path: object, error: Exception) -> Text:
    return Text(
        "Cannot save {path}: {cause}. Check that the folder is writable and the disk not full.",
        path=path,
        cause=cause_of(error),
    )
