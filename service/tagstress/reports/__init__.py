"""Results as pages, plots and files."""
