"""Which serial ports could be the board, judged from their USB descriptors without opening them."""

import re
from contextlib import suppress
from pathlib import Path

from serial.tools.list_ports import comports
from serial.tools.list_ports_common import ListPortInfo

# Vendor and product.
UNOS = ((0x2341, 0x0001), (0x2341, 0x0043), (0x2341, 0x006A), (0x2341, 0x0243), (0x2A03, 0x0043))
ADAPTERS = (
    (0x0403, 0x6001),  # FT232R, on the Nano
    (0x1A86, 0x7523),  # CH340, on most clones
    (0x10C4, 0xEA60),  # CP2102, on some
)
# The same adapters are inside radios, meters and printers, which mostly give a name of their own.
_PLAIN_NAME = re.compile(
    r"arduino|^(ft232r|cp210\w+|ch34\w+)? ?usb\W*(2\.0\W*|to )?(ser|uart)", re.IGNORECASE
)


def likely_ports() -> list[str]:
    return sorted(
        port.device
        for port in _ports()
        if (port.vid, port.pid) in UNOS
        or ((port.vid, port.pid) in ADAPTERS and (not port.product or _PLAIN_NAME.search(port.product)))
    )


def where_to_look(root: Path = Path("/")) -> str:
    """Advice for someone whose port is not there."""
    if usb_ports := likely_ports() or sorted(port.device for port in _ports() if port.vid is not None):
        return f"Try --board {' or '.join(usb_ports)}."
    if _adapter_is_plugged_in(root) and any(root.glob("usr/lib/udev/rules.d/*brltty*.rules")):
        return (
            "The board is plugged in but has no port, and brltty, the braille service, is known to claim "
            "its adapter. If nobody here uses a braille display, run `sudo apt remove brltty` and plug the "
            "board in again. Otherwise use a genuine Uno, which brltty leaves alone."
        )
    return "No USB serial port was found: plug the board in, with a cable that carries data."


def _ports() -> list[ListPortInfo]:
    try:
        return list(comports())
    except (OSError, TypeError):  # pyserial trips over a device that is unplugged while it reads sysfs
        return []


def _adapter_is_plugged_in(root: Path) -> bool:
    for device in root.glob("sys/bus/usb/devices/*"):
        with suppress(OSError, ValueError):
            if tuple(int((device / part).read_text(), 16) for part in ("idVendor", "idProduct")) in ADAPTERS:
                return True
    return False
