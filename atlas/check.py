"""Two games in plain Python. Each returns its length, or "endless" if a position comes back."""

FACES = {"J": "11", "Q": "12", "K": "13", "A": "14"}


def read(deal: str) -> list[list[int]]:
    return [[int(FACES.get(card, card)) for card in pile.split()] for pile in deal.split("/")]


def play(deal: str, rules: str) -> dict[str, int] | str:
    a, b = read(deal)
    face_down = 1 if rules in ("classic", "war") else 0
    upset = {min(a + b), max(a + b)} if rules == "classic" else None
    seen, cards = set(), 0
    while a and b:
        if (position := (tuple(a), tuple(b))) in seen:
            return "endless"
        seen.add(position)
        table = [(a.pop(0), b.pop(0))]
        while a and b and ((len(table) - 1) % (face_down + 1) or table[-1][0] == table[-1][1]):
            table.append((a.pop(0), b.pop(0)))
        cards += 2 * len(table)
        x, y = table[-1]
        if (len(table) - 1) % (face_down + 1) or x == y:
            break  # somebody ran out in a dispute
        a_takes = (x > y) != ({x, y} == upset)
        pairs = table[::-1] if rules == "bataille" else table
        won = [card for pair in pairs for card in (pair if a_takes else pair[::-1])]
        (a if a_takes else b).extend(sorted(won)[::-1] if rules == "bataille_sorted" else won)
    return {"battles": len(seen), "cards": cards}


def beggar(deal: str) -> dict[str, int] | str:
    piles = [[max(0, card - 10) for card in pile] for pile in read(deal)]
    seen, turn, cards = set(), 0, 0
    while all(piles):
        if (position := (turn, *map(tuple, piles))) in seen:
            return "endless"
        seen.add(position)
        table, owed = [], 0
        while piles[turn]:
            table.append(piles[turn].pop(0))
            if table[-1] or not owed:
                turn, owed = 1 - turn, table[-1]
            elif not (owed := owed - 1):
                break
        turn, cards = 1 - turn, cards + len(table)
        piles[turn] += table
    return {"battles": len(seen), "cards": cards}
