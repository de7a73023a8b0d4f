"""Messages of each MIME type, ready to be filled."""
