"""Programs written for an earlier release still work, and the files that it saved still open."""

import inspect
import json
import pickle
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from functools import partial
from operator import attrgetter
from types import SimpleNamespace

import numpy as np
import pyanitsa as pn
import pytest
from paths import DATA
from pyanitsa.cli import main

RELEASES = sorted(path for path in (DATA / "released").iterdir() if path.is_dir())
PICKLES = sorted(DATA.glob("released/*/*.pickle"))


def entries(name):
    return [
        pytest.param(release, key, value, id=f"{release.name} {key}")
        for release in RELEASES
        for key, value in json.loads((release / name).read_bytes()).items()
    ]


def evaluated(expression, **options):
    """A recorded call, with more options if it is a job."""
    jobs = {job.__name__: partial(job, **options) for job in (pn.census, pn.simulate, pn.breakdown)}
    return eval(expression, {"pn": SimpleNamespace(Rules=pn.Rules, **jobs) if options else pn})


@pytest.mark.parametrize(("release", "name", "call"), entries("jobs.json"))
def test_a_checkpoint_resumes(release, name, call, tmp_path):
    path = shutil.copy(release / f"{name}.checkpoint", tmp_path)
    saved, calls = json.loads((release / f"{name}.checkpoint").read_bytes()), []
    tally = evaluated(call, checkpoint=path, progress=lambda done, _: calls.append(done))
    assert tally == type(tally).load(release / f"{name}.json")
    assert calls[0] == saved["counts"]["deals"] > 0


@pytest.mark.filterwarnings("ignore:.*fastest")
@pytest.mark.parametrize(
    ("release", "name", "call"),
    [entry for entry in entries("jobs.json") if "shard" not in entry.values[2]],
)
def test_old_and_new_shards_add(release, name, call):
    new = evaluated(call, shard=(1, 2))
    old, whole = (type(new).load(release / f"{name}{end}.json") for end in ("-0-of-2", ""))
    assert old + new == whole


@pytest.mark.parametrize("path", PICKLES, ids=lambda path: f"{path.parent.name} {path.name}")
def test_a_pickle_loads_before_pyanitsa_is_imported(path):
    script = "import pickle, sys; pickle.load(sys.stdin.buffer)"
    subprocess.run([sys.executable, "-c", script], input=path.read_bytes(), check=True)


@pytest.mark.parametrize(
    ("expression", "old"),
    [
        pytest.param(expression, value, id=expression)
        for path in PICKLES
        for expression, value in pickle.loads(path.read_bytes()).items()
    ],
)
def test_a_pickled_value_is_whole(expression, old):
    new = evaluated(expression)
    assert type(old) is type(new)
    for name in dir(new):
        if not name.startswith("_"):
            getattr(old, name)
    for view in ("__str__", "__repr__", "_repr_html_", "to_dict", "to_frame"):
        assert not hasattr(new, view) or getattr(old, view)() is not None
    if isinstance(old, pn.Games):
        assert np.array_equal(old.to_frame(), new.to_frame())
    elif isinstance(old, pn.Forecast):
        assert old.deals == new.deals
    elif isinstance(old, Exception):
        assert old.args == new.args
    elif isinstance(old, pn.MeasuredValues):  # releases up to 0.2.0 rounded these by the CPU
        assert (old.values, old.errors) == (pytest.approx(new.values), pytest.approx(new.errors))
        assert replace(old, values=new.values, errors=new.errors) == new
    elif isinstance(old, pn.tactical.Solution):  # so does its solver
        assert old.value == pytest.approx(new.value)
        assert [dict(it) for it in old.strategies] == [pytest.approx(it) for it in new.strategies]
    else:
        assert old == new
        assert pickle.loads(pickle.dumps(old)) == new


@pytest.mark.parametrize(("release", "name", "had"), entries("surface.json"))
def test_the_surface_is_kept(release, name, had, capsys):
    if name.startswith("pyanitsa "):
        with pytest.raises(SystemExit):
            main([name.split()[1], "--help"])
        assert set(had) <= set(re.findall(r"--[\w-]+", capsys.readouterr().out))
    elif "pn." in name:
        value = evaluated(name)
        keys = value.to_dict() if hasattr(value, "to_dict") else ()
        assert set(had) <= {*dir(value), *keys}
    else:
        value = attrgetter(name)(pn)
        parameters = inspect.signature(value).parameters if had else {}
        for parameter, _, position in (entry.partition("@") for entry in had):
            assert parameter in parameters
            if position:
                assert list(parameters).index(parameter) == int(position)
                assert parameters[parameter].kind is inspect.Parameter.POSITIONAL_OR_KEYWORD
