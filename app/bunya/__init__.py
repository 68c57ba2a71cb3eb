"""Bunya: explorable figures for unsupervised learning and maximum likelihood."""
