"""Texts as sparse rows of weighted terms."""
