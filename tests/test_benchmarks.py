import json

import pytest

from benchmarks import hall_speed


@pytest.mark.parametrize(("wrong_screens", "status"), [(0, 0), (3, 1)])
def test_the_benchmark_fails_when_screens_were_wrong(monkeypatch, capsys, wrong_screens, status):
    async def hall(_options):
        return {"errors": wrong_screens}

    monkeypatch.setitem(hall_speed.PARTS, "hall", hall)
    monkeypatch.setattr(hall_speed.gc, "set_threshold", lambda _threshold: None)
    monkeypatch.setattr("sys.argv", ["bench", "--quick"])
    assert hall_speed.main() == status
    assert json.loads(capsys.readouterr().out.splitlines()[-1]) == {"errors": wrong_screens}
