"""Frozen data: genomes, designs, tracks, rules, outcomes and traces."""
