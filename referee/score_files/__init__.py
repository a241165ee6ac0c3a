"""Reading the spreadsheets in which people keep their scores: bytes, cells, rows, games."""
