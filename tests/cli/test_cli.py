"""The command line, as a user types it."""

import dataclasses
import errno
import importlib
import io
import json
import os
import random
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pyanitsa as pn
import pytest
from generated import random_rules
from pyanitsa.cli import COMMANDS, main
from pyanitsa.cli.flag_values import whole

PYANITSA = [sys.executable, "-m", "pyanitsa"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and devices")


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Run a command line in an empty folder, and return its standard output and error."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")

    def run(line, *, status=0, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        try:
            result = main(shlex.split(line))
        except SystemExit as exit_:
            result = exit_.code
        captured = capsys.readouterr()
        assert result == status, captured.err
        return captured

    return run


def json_lines(captured):
    return [json.loads(line) for line in captured.out.splitlines()]


def tally_of(captured):
    (data,) = json_lines(captured)
    return pn.Tally.from_dict(data)


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_each_help_has_an_example_and_fits_80_columns(run, command):
    text = run(f"{command} --help").out
    assert f"pyanitsa {command}" in text.partition("examples:")[2]
    assert max(map(len, text.splitlines())) <= 80


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize("command", COMMANDS)
def test_the_examples_in_each_help_run(command, tmp_path):
    examples = importlib.import_module(f"pyanitsa.cli.{command}").EXAMPLES
    script = f'pyanitsa() {{ {shlex.join(PYANITSA)} "$@"; }}\n{examples}'
    done = subprocess.run(["sh", "-ec", script], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    "line",
    [
        "rules",
        "rules shedding",
        "play '6 K 9 / A K 7 / 6 6 A' --trace",
        "census --deck 12",
        "simulate --deck 54 --games 100 --players 3",
        "compare --deck 8 --rules classic war beggar_my_neighbour",
        "census --deck 8 --dry-run",
    ],
)
def test_reports_fit_80_columns_and_state_the_rules(run, line):
    text = run(line).out
    assert max(len(line) for line in text.splitlines() if " / " not in line) <= 80
    rules = pn.PRESETS["shedding" if "shedding" in line else "classic"]
    assert rules.describe().split(". ")[0] in " ".join(text.split())


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("", "a command is needed"),
        ("censsu", "'census'"),
        ("census", "--deck"),
        ("census --deck 13", "13"),
        ("census --deck 36", "simulate"),
        ("census --deck 8 --facedown 0", "did you mean --face-down?"),
        ("census --deck 8 --rules clasic", "'classic'"),
        ("census --deck 8 --rules absent.toml", "absent.toml"),
        ("census --deck 8 --pickup random", "odds"),
        ("census --deck 8 --takes wekest", "'weakest'"),
        ("census --deck 8 --face-down -1", "face_down"),
        ("census --deck 8 --rules king_ace --face-down 1", "penalty game"),
        ("census --deck 8 --answer", "penalty game"),
        ("census --deck 8 --penalties K:1,K:2", "one cost"),
        ("census --deck 8 --sizes many", "--sizes"),
        ("census --deck 8 --given A", "0:A"),
        ("census --deck 8 --given 0:A 0:A", "twice"),
        ("census --deck 8 --shard 3", "3/100"),
        ("census --deck 8 --shard 3/3", "shard"),
        ("census --deck 24 --output absent/tally.json", "does not exist"),
        ("census --deck 24 --output .", "folder"),
        ("census --deck 24 --plot lengths.doc", ".png"),
        ("census --deck 24 --output job --checkpoint ./job", "both name"),
        ("simulate --deck 8 --games 1.5", "whole number"),
        ("simulate --deck 8 --games 1e999999999", "whole number"),
        ("simulate --deck 8 --games 9 --shard 0/2", "seed"),
        ("compare --deck 8 --rules war war", "twice"),
        ("merge absent.json", "absent.json"),
        ("merge -", "empty"),
        ("play", "--file"),
        ("play 6/7 --file deals.txt", "either"),
        ("play --file absent.txt", "absent.txt"),
        ("play --file -", "no cards"),
        ("play '6 / \x1b[2J'", "\\x1b"),
        ("play 5/A --deck 36", "rank 5"),
        ("rules war --rules classic", "once"),
    ],
)
def test_bad_input_gives_status_2_and_one_message(run, line, words):
    captured = run(line, status=2)
    (message,) = captured.err.splitlines()
    assert captured.out == ""
    assert message.startswith("pyanitsa: error: ")
    assert words in message


def test_a_closed_standard_input_is_bad_input(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", None)
    assert main(["play", "--file", "-"]) == main(["merge", "-"]) == 2
    assert capsys.readouterr().err.count("standard input is closed") == 2


def test_numbers_are_read_exactly():
    texts = ["1e7", "2.5E3", "10_000", "18446744073709551615", "1e23", "-3"]
    assert list(map(whole, texts)) == [10**7, 2_500, 10_000, 2**64 - 1, 10**23, -3]


def test_every_field_of_the_rules_is_a_flag(run):
    rng = random.Random(1)
    for _ in range(25):
        rules, flags = random_rules(rng, 3, chance=rng.random() < 0.5), []
        for name, value in dataclasses.asdict(rules).items():
            name = name.replace("_", "-")
            if isinstance(value, bool):
                flags.append(f"--{name}" if value else f"--no-{name}")
            elif isinstance(value, tuple):
                flags.append(f"--{name} {','.join(map(str, value)) or 'none'}")
            else:
                flags.append(f"--{name} {value}")
        assert json_lines(run(f"rules shedding --json {' '.join(flags)}")) == [rules.to_dict()]
    (fields,) = json_lines(run("rules --penalties J:1,Q:2,K:3,A:4 --answer --json"))
    assert fields == pn.PRESETS["beggar_my_neighbour"].to_dict()


def test_rules_come_from_files_and_flags_change_them(run):
    Path("house.toml").write_text('preset = "war"\nface_down = 3\n')
    Path("house.json").write_text(run("rules house.toml --covered 8 --json").out)
    (game,) = json_lines(run("play 6/7 --rules house.json --json"))
    assert game["rules"] == pn.PRESETS["war"].replace(face_down=3, covered=[8]).to_dict()
    assert [row["name"] for row in json_lines(run("rules --json"))] == list(pn.PRESETS)


@pytest.mark.parametrize(
    "deal", ["---K-Q/--J", "-K/J-", "--/--", "'- K / J -'", "--K / -J", "-- --J/-Q", "6 K / A 7"]
)
def test_a_deal_may_start_with_a_dash_or_go_unquoted(run, deal):
    text = " ".join(shlex.split(deal.removeprefix("-- ")))
    expected = pn.play(text, "beggar_my_neighbour").to_dict()
    assert json_lines(run(f"play --json --rules beggar_my_neighbour {deal}")) == [expected]


def test_a_trace_marks_the_stake_and_the_cycle(run):
    assert "seat 0 lays  5 (A face down) 2" in run("play '5 A 2 / 5 3 4' --trace").out
    assert "seat 0 lays  - - K" in run("play --K/--- --rules king_ace --trace").out
    paragraphs = run("play '3 5 / 2 4 6' --rules bataille --trace").out.split("\n\n")
    assert paragraphs[3].startswith("Battle 3")
    assert "The cycle begins here" in paragraphs[3]
    assert "the position after battle 3 again" in paragraphs[9]
    *battles, game = json_lines(run("play '3 5 / 2 4 6' --rules bataille --trace --json"))
    assert len(battles) == game["battles"] == 9


def test_play_reads_files_and_standard_input(run):
    deals = "6 K 9 / A K 7\n1 / 1\n"
    Path("deals.txt").write_text(deals, encoding="utf-16")
    expected = [pn.play(line).to_dict() for line in deals.splitlines()]
    assert json_lines(run("play --file deals.txt --json")) == expected
    assert json_lines(run("play --file - --json", stdin=deals)) == expected
    assert run("play --file deals.txt").out.splitlines()[1].startswith("2       A draw")
    assert "== Game 2 ==" in run("play --file deals.txt --trace").out
    judge = "4\n2 1 3\n2 4 2\n"
    assert "counted" in run("play --file -", stdin=judge, status=2).err
    line = "play --file - --layout counted --rules codeforces"
    assert "Seat 1 wins after 6 battles" in run(line, stdin=judge).out


@pytest.mark.parametrize("line", ["play K/A", "play --file -"])
def test_a_warning_is_one_line_on_standard_error(line):
    done = subprocess.run(
        [*PYANITSA, *line.split(), "--json"], input="K/A\n", capture_output=True, text=True
    )
    (warning,) = done.stderr.splitlines()
    assert warning.startswith("pyanitsa: warning: ")
    assert "--deck" in warning
    assert json.loads(done.stdout)["winner"] == 0


def test_jobs_take_the_librarys_options(run):
    flags = "--deck 3x3 --face-down 0 --sizes 3,2,2 --given 0:3,3 1:3 --unit cards --max-battles 9"
    rules = pn.Rules(face_down=0)
    options = {"sizes": (3, 2, 2), "given": {0: "3 3", 1: "3"}, "unit": "cards", "max_battles": 9}
    assert tally_of(run(f"census {flags} --json")) == pn.census("3x3", rules, **options)
    sample = pn.simulate("3x3", rules, games=1000, seed=5, **options)
    assert tally_of(run(f"simulate {flags} --games 1e3 --seed 5 --threads 1 --json")) == sample
    (compared,) = json_lines(
        run(f"compare {flags} --rules classic,war --games 1e3 --seed 5 --json")
    )
    assert list(compared) == ["classic, changed", "war, changed"]
    assert pn.Tally.from_dict(compared["classic, changed"]) == sample


def test_a_dry_run_touches_no_file(run):
    (forecast,) = json_lines(run("census --deck 8 --dry-run --json --output a --checkpoint b"))
    assert forecast["deals"] == 70
    assert not list(Path().iterdir())


def test_merge_joins_saved_and_printed_shards(run):
    run("census --deck 12 --shard 0/3 --output first.json")
    printed = "".join(run(f"census --deck 12 --shard {i}/3 --json").out for i in (1, 2))
    Path("rest.jsonl").write_text(printed, encoding="utf-16")
    assert tally_of(run("merge first.json - --json", stdin=printed)) == pn.census(12)
    run("merge rest.jsonl first.json --output whole.json")
    assert pn.Tally.load("whole.json") == pn.census(12)
    assert "Missing: 1-2" in run("merge first.json").out
    assert "cannot add 'first.json'" in run("merge first.json first.json", status=2).err
    assert "tally 2 of standard input" in run("merge -", stdin=printed[:-9], status=2).err


@pytest.mark.parametrize("line", ["play 1/2", "census --deck 8", "compare --deck 8 --rules war"])
def test_plot_saves_a_picture(run, line):
    pytest.importorskip("matplotlib")
    assert len(json_lines(run(f"{line} --json --plot picture.svg"))) == 1
    assert "<svg" in Path("picture.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("option", "module", "extra"),
    [
        ("--plot a.png", "matplotlib.backend_bases", "'plot'"),
        ("--scheduler unused", "distributed", "'cluster'"),
    ],
)
def test_a_missing_extra_is_named_before_the_work(run, monkeypatch, option, module, extra):
    monkeypatch.setitem(sys.modules, module, None)
    assert extra in run(f"census --deck 24 {option}", status=2).err


def test_a_result_that_cannot_be_saved_is_printed(run, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    captured = run("census --deck 8 --output tally.json", status=2)
    _, rescued, message = captured.err.splitlines()
    assert "70 deals" in captured.out
    assert "No space left" in message
    assert pn.Tally.from_dict(json.loads(rescued)) == pn.census(8)


@pytest.mark.slow
def test_a_scheduler_gives_the_local_result(run):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        host="127.0.0.1", n_workers=1, threads_per_worker=1, dashboard_address=None
    ) as cluster:
        line = f"census --deck 12 --json --scheduler {cluster.scheduler_address}"
        assert tally_of(run(line)) == pn.census(12)


def test_a_closed_pipe_is_quiet_and_the_tally_is_still_saved(tmp_path):
    for line in ["census --deck 8 --output tally.json", "rules", "--help"]:
        reader, writer = os.pipe()
        os.close(reader)
        done = subprocess.run(
            [*PYANITSA, *line.split()], stdout=writer, stderr=subprocess.PIPE, cwd=tmp_path
        )
        os.close(writer)
        assert done.stderr == b""
    assert pn.Tally.load(tmp_path / "tally.json").deals == 70


def test_a_console_without_utf_8_gets_plain_signs():
    line = [*PYANITSA, "simulate", "--deck", "36", "--games", "100"]
    assert b" +/- " in subprocess.check_output(line, env=os.environ | {"PYTHONIOENCODING": "ascii"})


@posix_only
def test_ctrl_c_gives_status_130_and_keeps_the_checkpoint(tmp_path):
    saved = tmp_path / "job.json"
    with subprocess.Popen(
        [*PYANITSA, "census", "--deck", "24", "--threads", "1", "--checkpoint", saved],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        try:
            while not saved.exists() and child.poll() is None:
                time.sleep(0.02)
            child.send_signal(signal.SIGINT)
            assert child.wait(timeout=10) == 130
        finally:
            child.kill()
        (message,) = child.stderr.read().splitlines()
    assert "resume" in message
    assert json.loads(saved.read_text(encoding="utf-8"))


def test_a_census_loads_no_heavy_module():
    script = (
        "import sys; from pyanitsa.cli import main; main(['census', '--deck', '8']); "
        "sys.exit(' '.join({'numpy', 'scipy', 'matplotlib', 'tqdm'} & set(sys.modules)) or 0)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_census_of_some_games_points_to_simulate(capsys):
    assert main(["census", "--deck", "8", "--games", "3"]) == 2
    assert "use simulate" in capsys.readouterr().err


def test_a_pack_is_dealt(capsys):
    options = ["--layout", "pack", "--players", "3", "--last-on-top", "--json"]
    assert main(["play", "2 3 4 5 6 7", *options]) == 0
    assert json.loads(capsys.readouterr().out)["deal"] == [[5, 2], [6, 3], [7, 4]]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("breakdown --deck 36 --by A:1", "use games= (--games)"),
        ("compare --deck 36 --rules war", "use games= (--games)"),
        ("difference --deck 12 --pickup random", "use games= (--games) for a sample"),
        ("census --deck 12 --pickup random", "use simulate for a sample"),
        ("forecast --deck 16", "add --dry-run to census"),
        ("sweep --decks 8 --vary first_stands=si", "'si'. Choose from 'yes', 'no'"),
        ("deals --deck 52 --start 1e99", "start is about 1e99, but the deck has only about 9.2e49"),
        ("compare --deck 8 --rules war a,b.toml", "there is no file 'a,b.toml'"),
        ("census --deck 8 --empty loses", "--empty applies only to a penalty game"),
    ],
)
def test_a_refusal_names_its_own_way_out(run, line, message):
    assert message in run(line, status=2).err


def test_yes_and_no_can_be_varied(run):
    rows = json_lines(run("sweep --decks 8 --vary first_stands=yes,No --json"))
    assert [row["first_stands"] for row in rows] == [True, False]


def test_a_rules_file_may_have_a_comma_in_its_name(run):
    Path("a,b.toml").write_text("face_down = 0")
    (found,) = json_lines(run("compare --deck 8 --rules war a,b.toml --json"))
    assert list(found) == ["war", "a,b.toml"]


def test_a_picture_on_a_full_disk_is_named_and_leaves_nothing(run, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    Path("old.png").write_text("kept")
    monkeypatch.setattr(os, "fsync", full)
    for name in "new.png", "old.png":
        assert f"{name}: No space left" in run(f"census --deck 8 --plot {name}", status=2).err
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"old.png": "kept"}
