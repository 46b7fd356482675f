"""With no label: which rows are alike, and which cells are odd."""
