"""What a card is worth, the odds of a game with chance in its rules, and the hunt for records."""
