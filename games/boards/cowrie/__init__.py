"""How Barakatta and Ashta Chamma are drawn and described."""
