"""The low-level XML parser."""
