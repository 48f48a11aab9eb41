"""Readers of documents and tagged corpora, one a format."""
