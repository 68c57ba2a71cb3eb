"""The benchmark: `make bench`. All its traffic stays on loopback."""
