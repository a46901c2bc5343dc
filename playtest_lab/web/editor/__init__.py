"""The rulebook editor: the page is the rulebook, and a tap on a word changes it."""

from playtest_lab.web.editor.mount import show_editor

__all__ = ["show_editor"]
