"""The guesses about a table: its delimiter, header, numbers, column types and roles."""
