"""The text of a file."""

from bs4.dammit import UnicodeDammit


def decoded(content: str | bytes) -> str:
    """Read bytes by their byte order mark, else as UTF-8, else as Windows-1252."""
    if isinstance(content, str):
        return content
    return (content and UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup) or ""
