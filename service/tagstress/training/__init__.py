"""Builds the files in a model folder. Never imported while serving."""
