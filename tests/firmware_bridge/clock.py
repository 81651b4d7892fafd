class Clock:
    """Time that passes only when a test moves it."""

    def __init__(self):
        self.now = 0.0

    def __call__(self):
        return self.now
