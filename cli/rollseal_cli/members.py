"""The people in a game, and their links and tokens."""

from collections.abc import Iterator

import click

from rollseal_cli.base.commands import Parameter, forward, noun
from rollseal_cli.base.output import Json, columns, dotted, tell
from rollseal_cli.base.parameters import switch

MEMBER = click.argument("member")


def _row(member: Json) -> tuple[str, ...]:
    return member["name"], member["role"].replace("gm", "GM"), ", ".join(member["characters"])


def member_text(member: Json) -> Iterator[str]:
    if "sign_in_link" in member:
        tell(f"The sign-in link of {member['name']}. Keep it private: whoever has it can act as them.")
        yield member["sign_in_link"]
    else:
        yield dotted(*_row(member))


def _join_link_text(game: Json) -> Iterator[str]:
    if "join_link" in game:
        tell(f"Anyone with this link can ask to join “{game['name']}”. Any earlier one has stopped working.")
    yield game.get("join_link", "The join link has stopped working.")


def _verb(verb: str, help: str, *parameters: Parameter, example: str = "alice") -> None:
    route = f"POST members/{{member}}/{verb}"
    forward(f"member {verb}", route, member_text, help, MEMBER, *parameters, example=example)


forward(
    "invite",
    "POST members",
    member_text,
    "Make a member, and print their sign-in link.",
    click.argument("name"),
    switch("--gm", "Make them a GM."),
    example="alice",
)
forward(
    "join-link",
    "POST join-link",
    _join_link_text,
    "Make the game's one link for asking to join.",
    switch("--close", "End the link without making another."),
    example="",
)

noun("member", "The game's players and GMs.")
forward(
    "member list",
    "GET members",
    lambda found: columns(map(_row, found["members"])),
    "List the members.",
    example="",
)
forward("member show", "GET members/{member}", member_text, "Show one member.", MEMBER, example="alice")
_verb("reissue", "End a member's links and tokens, and print a new sign-in link.")
_verb(
    "role",
    "Make a player a GM, or a GM a player.",
    click.argument("role", type=click.Choice(["gm", "player"], case_sensitive=False)),
    example="alice gm",
)
forward(
    "member revoke",
    "POST members/{member}/revoke",
    lambda member: [f"The links, tokens and sign-ins of {member['name']} have stopped working."],
    "End a member's links, tokens and sign-ins.",
    MEMBER,
    example="alice",
)

noun("token", "Tokens for the API.")
forward(
    "token new",
    "POST members/{member}/tokens",
    lambda member: [member["token"]],
    "Make a token that acts as a member.",
    MEMBER,
    example="alice",
)
