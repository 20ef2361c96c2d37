"""One word a line: the CoNLL family, WaCky and vertical text."""
