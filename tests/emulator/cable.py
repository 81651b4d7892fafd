"""A pseudo-terminal under a lasting name, which can be unplugged like a USB serial port."""

import os


class Cable:
    def __init__(self, path):
        self._path = path
        self.port = str(path)
        self.device = None  # the descriptor of the board's end, while it is plugged in
        self.plug_in()

    def plug_in(self):
        import tty  # not on Windows, where this module must still load

        # The host's end is held open too, or the board's would fail between one host and the next.
        self.device, self._host = os.openpty()
        tty.setraw(self._host)
        os.set_blocking(self.device, False)
        self._path.symlink_to(os.ttyname(self._host))

    def unplug(self):
        if self.device is not None:
            self._path.unlink()
            os.close(self.device)
            os.close(self._host)
            self.device = None
