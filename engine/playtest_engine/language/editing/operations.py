"""The operations that a browser may ask for. Each takes the draft's text, and then JSON arguments by name.

The arguments are not to be trusted. An operation raises LabError to refuse them.
"""

from collections.abc import Callable

from playtest_engine.game import Json
from playtest_engine.language.editing import (
    additions,
    fixes,
    page,
    pieces,
    pieces_boards,
    pieces_cards,
    rename,
    whole_turns,
    word_menu,
)

OPERATIONS: dict[str, Callable[..., Json]] = {
    "pieces": pieces.pieces,
    "palette": pieces.palette,
    "add_piece": pieces.add_piece,
    "remove_piece": pieces.remove_piece,
    "add_cards": pieces_cards.add_cards,
    "save_card": pieces_cards.save_card,
    "remove_card": pieces_cards.remove_card,
    "paint_board": pieces_boards.paint_board,
    "save_kind": pieces_boards.save_kind,
    "rename": rename.rename,
    "page": page.page,
    "word_menu": word_menu.word_menu,
    "word_parts": word_menu.word_parts,
    "reword": word_menu.reword,
    "sentence_menu": additions.sentence_menu,
    "named_sentence": additions.named_sentence,
    "chapter_menu": additions.chapter_menu,
    "find_sentences": additions.find_sentences,
    "cookbook": additions.cookbook_menu,
    "whole_turns": whole_turns.whole_turns,
    "apply_fix": fixes.apply_fix,
    "open_block": fixes.open_block,
}
