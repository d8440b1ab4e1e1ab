class RedraftError(Exception):
    """A refusal. The message is shown as it is, so it names the file, the place and the cause."""


class StorageError(RedraftError):
    """A project or memory could not be read or written."""


class Cancelled(Exception):
    """The user stopped a long job, which has changed nothing."""
