"""A game, its rules, its members, and any one entry of its log."""

from pydantic import Field

from rollseal.play.actions import APPLICANTS, MEMBERS
from rollseal.play.calendar import Chapter
from rollseal.play.characters import Character
from rollseal.play.events import Stamp
from rollseal.play.fights.state import Skirmish
from rollseal.play.game import Role
from rollseal.play.members import Member, MemberRole, OfMember
from rollseal.play.names import named
from rollseal.play.threads import Thread
from rollseal.rules.editions import HouseRules
from rollseal.rules.fights.duels import has_duels
from rollseal.rules.rollkeep.description import RollKeep
from rollseal.rules.rollkeep.wording import VOID_SPENDS
from rollseal.values import Value
from rollseal.views.queries import Look, Nothing, View, query


class Viewer(View):
    role: Role
    name: str | None
    number: int | None


class GameView(View):
    """`key_link` is the link that a GM posts, so that verifiers know the game's key. `front` is Markdown."""

    name: str
    title: str
    link: str
    key_link: str
    rules: str
    rules_title: str
    chapter: int
    chapter_title: str
    day: int
    front: str
    duels: bool
    has_threads: bool
    has_open_skirmish: bool
    you: Viewer


@query("game", "")
def show_game(look: Look, given: Nothing) -> GameView:
    """The game, and who the viewer is in it."""
    game, settings = look.game, look.game.settings
    edition = game.edition
    chapter, member = game.maybe(Chapter, settings.chapter), game.maybe(Member, game.actor.member)
    return GameView(
        name=look.ledger.row.name,
        link=look.page(),
        key_link=look.link(look.ledger.pin(settings.keys[-1])),
        rules_title=edition.title,
        duels=has_duels(edition),
        has_threads=game.next_id(Thread) > 1,
        has_open_skirmish=bool(game.find(Skirmish, "open", limit=1)),
        chapter_title=chapter.title if chapter else "",
        you=Viewer(role=game.actor.role, name=member.name if member else None, number=game.actor.member),
        **settings.model_dump(include={"title", "rules", "chapter", "day", "front"}),
    )


class RulesView(View):
    """`house` has every rule that a GM can change, as it now stands. `void_spends` are outside rolls."""

    rules: str
    title: str
    house: dict[str, bool | int | str]
    changed: list[str]
    skills: dict[str, str | None]
    encouragement: bool = False
    raw_trait: bool = False
    void_spends: dict[str, str] = {}


@query("rules", "rules")
def show_rules(look: Look, given: Nothing) -> RulesView:
    """The edition, its house rules, and its skills with their usual traits."""
    edition = look.game.edition
    spends = edition.void_spends if isinstance(edition, RollKeep) else ()
    return RulesView(
        rules=edition.name,
        title=edition.title,
        house=edition.model_dump(include=set(HouseRules.model_fields)),
        changed=list(look.game.settings.house.model_dump(exclude_none=True)),
        skills=edition.skills,
        void_spends={use: VOID_SPENDS[use] for use in spends},
        **edition.model_dump(include={"encouragement", "raw_trait"}),
    )


class MemberView(View):
    number: int
    name: str
    role: MemberRole
    characters: list[str]


def _member_view(look: Look, member: Member) -> MemberView:
    characters = [character.name for character in look.game.find(Character, f"player:{member.id}")]
    return MemberView(number=member.id, name=member.name, role=member.role, characters=characters)


@query("member", "members/{member}", APPLICANTS)
def show_member(look: Look, given: OfMember) -> MemberView:
    """One member."""
    return _member_view(look, named(look.game, Member, given.member))


class MembersView(View):
    members: list[MemberView]


@query("members", "members", MEMBERS)
def list_members(look: Look, given: Nothing) -> MembersView:
    """Every member."""
    return MembersView(members=[_member_view(look, member) for member in look.game.find(Member)])


class OfEntry(Value):
    entry: int = Field(ge=0, lt=2**31)


class EntryView(View):
    """`public` is the public key, if this is a `key` entry."""

    kind: str
    link: str
    game: str
    by: str
    at: str
    public: str | None


@query("entry", None)
def show_entry(look: Look, given: OfEntry) -> EntryView:
    """An entry that is about no roll or call."""
    line = look.ledger.line(given.entry)
    return EntryView(
        kind=line.entry["kind"],
        link=look.link(line.pin),
        game=look.ledger.row.name,
        by=look.member_name(Stamp.of(line).by),
        at=line.entry["at"],
        public=line.entry["body"].get("public"),
    )
