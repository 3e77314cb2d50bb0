"""Ask/tell searches over arrays of genes in [0, 1]. Nothing here knows about cars."""
