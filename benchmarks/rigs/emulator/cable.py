"""A pseudo-terminal under a lasting name, which can be unplugged like a USB serial port."""

import os
from pathlib import Path


class Cable:
    def __init__(self, path: Path) -> None:
        self.port = str(path)
        self.device: int | None = None  # the descriptor of the board's end, while it is plugged in
        self.plug_in()

    def plug_in(self, name: str | None = None) -> None:
        """Under a new name in the same folder, if one is given."""
        import tty  # not on Windows, where this module must still load

        self.port = str(Path(self.port).with_name(name)) if name else self.port
        # The host's end is held open too, or the board's would fail between one host and the next.
        self.device, self._host = os.openpty()
        tty.setraw(self._host)
        os.set_blocking(self.device, False)
        Path(self.port).symlink_to(os.ttyname(self._host))

    def unplug(self) -> None:
        if self.device is not None:
            Path(self.port).unlink()
            os.close(self.device)
            os.close(self._host)
            self.device = None
