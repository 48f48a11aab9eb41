"""The HTTP interface: the only package that imports flask or marshmallow."""
