"""The event, fight, group roll or community that a roll was made for."""

from collections.abc import Iterator

from rollseal.play.communities.community import Community, CommunityChange
from rollseal.play.contests.contest import Contest
from rollseal.play.fights.state import Skirmish, Step
from rollseal.play.groups.group import Group
from rollseal.views.queries import Look
from rollseal.views.rolls import RollView


def belongs_to(look: Look, roll: RollView) -> Iterator[tuple[str, str]]:
    """The name and link of each. A reroll belongs where its first try does."""
    game, tag = look.game, f"roll:{roll.reroll_of.number if roll.reroll_of else roll.number}"
    for event in game.find(Contest, f"call:{roll.call}") if roll.call else ():
        yield "the event", look.link(event.pin)
    for step in game.find(Step, tag, limit=1):
        fight = game.get(Skirmish, step.skirmish)
        yield fight.title, look.link(fight.pin)
    for group in game.find(Group, tag):
        yield f"the {group.kind} roll", look.link(group.pin)
    for change in game.find(CommunityChange, tag, limit=1):
        community = game.get(Community, change.community)
        yield community.name, look.link(community.pin)
