"""Everything that is read from or written to files and share codes."""
