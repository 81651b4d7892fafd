"""Problems that end a command with one message and the contract's exit status."""


class InputError(Exception):
    """A file or device is missing, empty, corrupt or malformed."""

    status = 1


class UsageError(InputError):
    """The command line asks for something that does not exist, such as an unknown preset."""

    status = 2
