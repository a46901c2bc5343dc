"""The parts of the pages for joining, groups, classes and staff."""
