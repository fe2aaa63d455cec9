"""Looking back: replays, reports, ratings and a player's figures."""
