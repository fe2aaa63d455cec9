"""Looking back: replays, reviews, ratings and a player's figures."""
