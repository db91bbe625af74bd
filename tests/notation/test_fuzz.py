"""A short, seeded run of the fuzzer."""

from collections import Counter
from itertools import islice

from fuzz_readers import fuzz


def test_only_our_own_errors_come_out():
    results = Counter(islice(fuzz(seed=1), 3000))
    # A fuzzer whose inputs are all refused at the first line would prove little.
    for kind in ("deals", "rules"):
        assert min(results[kind, "read"], results[kind, "refused"]) > 30
