"""Understanding a rule question: which entry, case and deck it is about."""
