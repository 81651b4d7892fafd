from types import SimpleNamespace

import pytest

from firmware_bridge.search import MOST_GREETINGS, Search
from firmware_bridge.usb import likely_ports, where_to_look


def usb(device, vid=0x1A86, pid=0x7523, product="USB Serial"):
    return SimpleNamespace(device=device, vid=vid, pid=pid, product=product)


@pytest.mark.parametrize(
    ("port", "likely"),
    [
        (usb("uno", 0x2341, 0x0043, None), True),
        (usb("clone"), True),
        (usb("older clone", product="USB2.0-Serial"), True),
        (usb("clone on Windows", product=None), True),
        (usb("nano", 0x0403, 0x6001, "FT232R USB UART"), True),
        (usb("cp2102", 0x10C4, 0xEA60, "CP2102 USB to UART Bridge Controller"), True),
        (usb("radio", 0x10C4, 0xEA60, "Sonoff Zigbee 3.0 USB Dongle Plus"), False),
        (usb("mega", 0x2341, 0x0042, "Arduino Mega"), False),
        (usb("modem", 0x12D1, 0x1506, "USB Serial"), False),
        (usb("built in, or Bluetooth", None, None, None), False),
    ],
    ids=lambda value: getattr(value, "device", ""),
)
def test_only_an_uno_or_a_plain_adapter_is_likely(usb_ports, port, likely):
    usb_ports.append(port)
    assert likely_ports() == [port.device] * likely


def test_a_device_that_leaves_while_it_is_being_listed_is_no_error(monkeypatch):
    monkeypatch.setattr("firmware_bridge.usb.comports", lambda: int(None, 16))
    assert likely_ports() == []


def test_a_stranger_is_left_alone_until_it_is_plugged_in_anew(usb_ports):
    usb_ports.append(usb("printer"))
    search = Search(None)
    for _ in range(MOST_GREETINGS):
        assert search.ports() == ["printer"]
        search.unanswered("printer")
    assert search.ports() == []
    usb_ports.clear()
    search.ports()
    usb_ports.append(usb("printer"))
    assert search.ports() == ["printer"]


def test_a_named_port_is_the_only_one_until_the_board_has_answered_there(usb_ports):
    usb_ports.append(usb("other"))
    search = Search("named")
    assert search.ports() == ["named"]
    search.answered("named")
    assert search.ports() == ["named", "other"]


def test_brltty_is_named_only_when_it_is_installed_and_an_adapter_has_no_port(tmp_path):
    (rules := tmp_path / "usr/lib/udev/rules.d").mkdir(parents=True)
    (device := tmp_path / "sys/bus/usb/devices/1-1").mkdir(parents=True)
    (rules / "85-brltty.rules").touch()
    assert "plug the board in, with a cable" in where_to_look(tmp_path)
    (device / "idVendor").write_text("1a86\n")
    (device / "idProduct").write_text("7523\n")
    assert "If nobody here uses a braille display" in where_to_look(tmp_path)
    (rules / "85-brltty.rules").unlink()
    assert "brltty" not in where_to_look(tmp_path)
