"""What a chunk holds is fixed for good, since saved checkpoints and shards refer to it."""

import pyanitsa as pn
import pytest
from pyanitsa.jobs.core import core_job
from worked import rows


@pytest.mark.parametrize("row", rows("cuts.jsonl"), ids=lambda row: row["cut"])
def test_chunks_keep_their_deals(row, kernel):
    job = pn.simulate if "games" in row["job"] else pn.census
    tally = job(**row["job"], shard=(1, row["shards"]), progress=False)
    chunks = core_job(tally._question)
    assert (chunks.cut, chunks.positions((0, 1))) == (row["cut"], row["chunks"])
    battles = sum(length * count for length, count in tally.lengths.items())
    assert [tally.deals, tally.wins[0], battles] == row["deals, wins and battles"]
