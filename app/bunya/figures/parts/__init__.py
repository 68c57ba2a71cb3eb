"""Runs, drawing and wording that figures share, or that would crowd a figure's own module."""
