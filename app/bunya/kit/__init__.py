"""What figures are made of: states, controls, plots, views and challenges."""
