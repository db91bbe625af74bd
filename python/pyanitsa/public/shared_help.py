"""The help for arguments and fields that mean the same in many places."""

ARGUMENTS = {
    "deal": 'A `Deal`, text such as `"6 K 9 / A K 7"`, or a sequence of piles.',
    "deck": 'A `Deck`, a standard size such as 36, or ranks by suits such as `"5x4"`.',
    "rules": "`Rules`, `PenaltyRules` or the name of a preset.",
    "games": "How many shuffled deals to play. Where it may be `None`, that means every deal.",
    "seed": "Fixes all that is random, on any machine. By default one is drawn, and kept.",
    "players": "The number of seats.",
    "sizes": 'Each seat\'s number of cards, or `"equal"`. The rest of the deck is set aside.',
    "given": 'Cards that a seat is sure to hold, such as `{0: "A A A", 1: "A"}`.',
    "unit": 'What a length counts: `"battles"`, `"cards"` or `"disputes"`.',
    "max_battles": "A game that has neither ended nor repeated by then is unfinished.",
    "threads": "By default every core, or one for each task of an executor.",
    "progress": "`None` for a bar if someone is watching, a bool, or a callable `(done, total)`.",
    "checkpoint": "A file to save to every few seconds. The same call resumes from it.",
    "shard": "`(i, n)` counts part `i`, from 0, of `n`. The parts' tallies add.",
    "executor": "Where to run, such as Dask's `client.get_executor()`.",
    "cut": 'How to part the job into chunks: a name such as `"plain-1"`, or `"fastest"`.',
    "objective": '`"margin"`, in cards, or `"win"`, which scores +1, 0 or -1.',
    "ax": "The Matplotlib axes to draw on; by default, new ones.",
}

ATTRIBUTES = {
    "deal": "The piles that the game started from.",
    "deck": 'The deck, whose lowest and highest ranks are the "six" and the "ace".',
    "rules": "The rules that were played.",
    "sizes": "By seat, the number of cards dealt.",
    "given": "By seat, the cards that it was sure to be dealt.",
    "seed": "The seed that repeats this result, or `None` if nothing was random.",
    "unit": ARGUMENTS["unit"],
    "max_battles": ARGUMENTS["max_battles"],
    "method": "The algorithm that counts. It is `None` in a file that does not record it.",
    "kernel": "The instructions that the games run on: one of `kernels()`.",
    "seconds": "The time that it took.",
    "version": "The release of pyanitsa that computed it.",
}
