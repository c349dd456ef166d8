"""The small game that docs/adding-a-game.md builds. It joins every test of all games."""
