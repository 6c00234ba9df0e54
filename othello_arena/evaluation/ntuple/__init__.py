"""N-tuple networks: linear evaluation over patterns of cells."""
