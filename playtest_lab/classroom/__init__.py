"""People, tables, journals, assignments and their storage. Decides who may see or change what."""
