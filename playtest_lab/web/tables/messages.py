"""What a browser may ask of a table, and who in `classroom` answers it."""

from typing import Annotated, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from playtest_lab.classroom import tables
from playtest_lab.classroom.tables import LiveTable, Watcher, seats
from playtest_lab.classroom.tables.model import MOVE_ACTIONS

Number = Annotated[int, Field(ge=-(2**31), lt=2**31)]


class Message(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True)

    id: Annotated[str, Field(max_length=64)]
    """The sender's name for it, repeated in the answer."""


class Move(Message):
    type: Literal["move"]
    seat: Number
    turn: Number
    move: Annotated[list[Number], Field(min_length=1, max_length=MOVE_ACTIONS)]


class AboutSeat(Message):
    type: Literal["look", "cover"]
    seat: Number


class PassReactions(Message):
    type: Literal["pass_reactions"]
    seat: Number
    on: bool


class WithText(Message):
    type: Literal["say", "pace", "load"]
    text: str


class Bare(Message):
    type: Literal["sit", "leave", "start", "stop", "take_back", "hint", "rematch"]


Request: TypeAlias = Move | AboutSeat | PassReactions | WithText | Bare
REQUEST: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="type")])


def answer(table: LiveTable, watcher: Watcher, request: Request) -> object:
    actor = watcher.actor
    match request:
        case Move():
            return table.move(actor, request.seat, request.turn, request.move)
        case AboutSeat(type="look"):
            table.look(watcher, request.seat)
        case AboutSeat():
            seats.cover(table, actor, request.seat)
        case PassReactions():
            seats.pass_reactions(table, actor, request.seat, request.on)
        case WithText(type="say"):
            seats.say(table, actor, request.text, request.id)
        case WithText(type="pace"):
            seats.set_pace(table, actor, request.text)
        case WithText():
            return tables.load_position(table.store, actor, table.id, request.text)
        case Bare(type="hint"):
            return seats.hint(table, actor)
        case Bare(type="rematch"):
            return tables.rematch(table.store, actor, table.id)
        case Bare(type="stop"):
            table.stop(actor)
        case Bare(type="sit"):
            seats.sit(table, actor)
        case Bare(type="leave"):
            seats.leave(table, actor)
        case Bare(type="start"):
            seats.start(table, actor)
        case Bare():
            seats.take_back(table, actor)
    return None
