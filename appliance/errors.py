"""The one error that users see."""


class PrecisError(Exception):
    """A fault that the user can mend. Its message names the file or value, the cause and the remedy.

    The command line prints it and exits with 2; the UI shows it in a dialog.
    """
