"""The distance that Automatic learns where rows are small pictures."""
