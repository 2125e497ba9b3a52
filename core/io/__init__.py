"""Bytes and files: encodings, archives, tables, and writing that is never half done."""
