"""A day's use, for a test to trace: the demo, a photo, and a classroom's round at one table."""

import signal
import subprocess
import sys
from pathlib import Path

import cv2

from benchmarks.classroom.processes import WARTABLE, Process, Teacher
from tests.drawn import cloth, table_with

CARDS = table_with(("AS", 300, 270), ("9H", 660, 270))


def wartable(*arguments):
    subprocess.run([*WARTABLE, *map(str, arguments)], check=True)


def film_of_a_flip(path):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 10, CARDS.shape[1::-1])
    for picture in [cloth()] * 5 + [CARDS] * 20:
        writer.write(picture)
    writer.release()
    return path


def play_a_round(teacher):
    teacher.until_tables("connected", [True])
    teacher.post("class", names=["Ada", "Ben"])
    teacher.post("round/seat")
    teacher.until_tables("doing", ["Ready"])
    teacher.post("round/start")
    teacher.until_tables("flips", [1])


def main(home):
    wartable("demo", "--seed", 1, "--set", "minutes=0.1", "--fast", "--json")
    home.mkdir(exist_ok=True)
    cv2.imwrite(str(home / "photo.jpg"), CARDS)
    wartable("read", home / "photo.jpg")
    options = ["--source", film_of_a_flip(home / "flip.avi"), "--board", "none", "--no-browser", "--port", 0]
    with Teacher(home) as teacher:
        teacher.enrol(home)
        with Process([*WARTABLE, "play", *options]) as table:
            play_a_round(teacher)
            # A library may send what it has gathered as the program ends, so these are not killed.
            for process in (table, teacher):
                process.child.send_signal(signal.SIGINT)
                process.child.wait()
    wartable("games", "export", 1)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
