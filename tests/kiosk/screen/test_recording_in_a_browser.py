from types import SimpleNamespace

from kiosk.recording.recorder import Recorder


def test_every_screen_says_that_it_is_recording_and_then_why_not(kiosk, visit, tmp_path, monkeypatch):
    child, said = visit(kiosk.url), []
    child.sees("New game")
    assert kiosk.view()["recording"] is None
    filming = Recorder(kiosk.station, tmp_path, said.append, lambda: False)
    child.inspect("recording-home", "Recording: each game")
    child.tap("Grown-ups")
    child.sees("Videos show all that the camera sees")
    child.tap("Set a PIN")
    child.inspect("recording-dialog", "Choose a new PIN")
    kiosk.start("Ann", "Ben", minutes=5)
    kiosk.flip("KS", "KH")
    child.sees("Two kings: war!")
    child.inspect("recording-play", "Recording: each game")
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=1))
    filming.close()
    filming.work()
    kiosk.post("do/argue")
    child.is_on("argument")
    child.inspect("recording-stopped", "Recording stopped: the disk is nearly full")
