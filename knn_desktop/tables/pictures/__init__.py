"""From picture files to rows of pixels."""
