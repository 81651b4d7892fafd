class CalibrationError(Exception):
    """A step of setting the table up has failed. Its message says what to change."""
