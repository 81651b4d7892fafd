from benchmarks.classroom.measure import measure


def test_the_benchmark_follows_rulings_to_the_page(browser, tmp_path):
    with browser.new_page() as page:
        found = measure(page, tmp_path, stations=3, seconds=4, pace=0.8, mosquitto=False)
    assert found.results == 6
    assert len(found.delays) >= 3
