"""Real processes, killed with SIGKILL in the middle of a round."""

import pytest

from benchmarks.classroom.processes import Tables, Teacher

pytestmark = pytest.mark.slow


def test_a_round_outlasts_a_schools_broker(mosquitto, running, tmp_path):
    teacher = running(Teacher(tmp_path / "teacher", mosquitto))
    teacher.enrol(tmp_path / "a")
    table = running(Tables([tmp_path / "a"]))
    teacher.until_tables("connected", [True])
    teacher.post("class", names=["Ada", "Ben"])
    teacher.post("round/seat")
    teacher.post("round/start")
    teacher.until_tables("doing", ["Playing"])
    for number, (victim, flip) in enumerate([(mosquitto, "KS 4H"), (teacher, "QS 5H")], 1):
        victim.kill()
        table.tell(flip)
        table.says(f'"flips": {number}')
        victim.start()
        teacher.until_tables("flips", [number])
    teacher.post("round/end")
    teacher.until(lambda view: view["resultsIn"] == 1)
    assert [row["cards"] for row in teacher.get("results").json()] == [28, 24]


def test_no_result_is_lost_or_doubled(running, tmp_path):
    teacher = running(Teacher(tmp_path / "teacher"))
    for name in "ab":
        teacher.enrol(tmp_path / name)
    first, second = (running(Tables([tmp_path / name])) for name in "ab")
    teacher.until_tables("connected", [True, True])
    teacher.post("class", names=["Ada", "Ben", "Cleo", "Dev"])
    teacher.post("round/seat")
    teacher.post("round/start")
    teacher.until_tables("doing", ["Playing"] * 2)
    first.tell("AS 3H")
    second.tell("2C 9D")
    teacher.until_tables("flips", [1, 1])

    second.kill()
    second.start()
    teacher.kill()
    for number, flip in enumerate(["KS 4H", "QS 5H"], 2):
        first.tell(flip)
        first.says(f'"flips": {number}')
    teacher.start()
    teacher.until_tables("flips", [3, 1])
    teacher.until_tables("doing", ["Playing"] * 2)

    # The first table's war keeps its game open, so that it ends while the teacher is gone.
    first.tell("7S 7H")
    teacher.until_tables("doing", ["War!", "Playing"])
    teacher.post("round/end")
    asked = teacher.until(lambda view: view["tables"][1]["need"])["tables"][1]["need"]
    teacher.post("table/settle", table=2, matter=asked["name"], option="We didn't flip.")
    teacher.until_tables("doing", ["Finishing", "Finished"])
    teacher.kill()
    first.tell("JS 6H")
    first.says('"flips": 5')
    first.kill()
    for process in (first, teacher):
        process.start()
    teacher.until(lambda view: view["resultsIn"] == 2)
    for process in (first, second, teacher):
        process.kill()
        process.start()
    teacher.until_tables("connected", [True, True])

    results = [(row["table"], row["outcome"], row["cards"]) for row in teacher.get("results").json()]
    assert results == [(1, "won", 32), (1, "lost", 20), (2, "lost", 25), (2, "won", 27)]
    assert [
        line for process in (first, second, teacher) for line in process.lines if "Traceback" in line
    ] == []
