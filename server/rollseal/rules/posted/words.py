"""The labels and headings that posted sheets use."""

import re

from rollseal.rules.notation.tests import SHORT_TRAITS
from rollseal.rules.sheets import RINGS, TRAITS

SCORES = {name: name for name in (*TRAITS, *RINGS)} | SHORT_TRAITS
# Each label of a number, and its key in the sheet file.
NUMBERS = SCORES | {
    "honor": "honor",
    "honour": "honor",
    "glory": "glory",
    "status": "status",
    "luck": "luck",
    "insight rank": "insight_rank",
    "school rank": "school_rank",
}
SCORE = f"(?:{'|'.join(SCORES)})"
POOL = r"\d{1,2} ?k ?\d{1,2}(?: ?[+-] ?\d+)?"

# Lists in which a ring or a skill with a number is a spell's level or an advantage's cost.
_PROSE = (
    "(?:dis)?advantages?(?: ?(?:and|&|/) ?disadvantages?)?|techniques?|kata|kiho|equipment|outfit|gear"
    "|inventory|weapons|armou?r|background|history|biography|description|appearance|personality|notes?"
    "|passions?|anxiet(?:y|ies)|(?:xp|experience)(?: log| spent)?|mastery abilities"
)
HEADING = re.compile(
    r"(?:(?P<skills>(?:[a-z-]{1,12} )?skills(?: (?:and|&) emphases)?)"
    r"|(?P<scores>(?:rings|traits|attributes|stats)(?: ?(?:and|&|/) ?(?:rings|traits))?)"
    r"|(?P<distinctions>distinctions?)|(?P<adversities>adversit(?:y|ies))"
    rf"|(?P<spells>spells?(?: known)?|invocations)|(?P<prose>{_PROSE}))(?: ?:|$)",
    re.I,
)
SKILL_GROUP = re.compile(r"(?P<skills>artisan|martial|scholar|social|trade)(?: ?:|$)", re.I)

# What sheets also give, with a number or a colon, and is never a skill.
_OTHER = (
    "clan|family|school|player|age|sex|gender|height|weight|rank|level|mastery|insight|xp|exp|experience"
    "|void points?|taint|infamy|initiative|wounds?|armou?r(?: tn)?|reduction|koku|bu|zeni|total"
    "|endurance|composure|focus|vigilance|strife|fatigue|ninjo|giri"
)
NOT_A_SKILL = re.compile(rf"(?:{_OTHER}|{'|'.join(NUMBERS)})\b", re.I)

NUMBER = re.compile(
    rf"(?P<label>{'|'.join(NUMBERS)})(?: ring| rank)?(?:-(?=\d)|(?P<gap>[ :=|.(]{{0,40}})(?:[-–—] )?)"
    r"(?P<number>-?\d{1,4}(?:[.,]\d{1,3})?)(?!\w|[.,/]\d| k ?\d)",
    re.I,
)
ELEMENT = re.compile(
    rf"(?P<label>affinity|deficiency)[ :=|-]+(?P<ring>{'|'.join(RINGS)})\b(?! ?(?:[,/&]|and) ?{SCORE}\b)",
    re.I,
)
NAME = re.compile(r"(?:(?:character(?:['’]s)? |full )?name|character) ?(?::|\||[-–—] )[ |]*", re.I)
# Where another column of a flattened sheet begins.
NEXT_LABEL = re.compile(
    rf"\b(?:(?:(?:player|family|clan|school)(?:['’]s)? )?name|affinity|deficiency|{_OTHER}"
    rf"|(?:{'|'.join(NUMBERS)})(?: ring| rank)?) ?:",
    re.I,
)


def column_end(line: str, at: int, stops: str = "|") -> int:
    stop = re.compile(f"[{stops}]").search(line, at)
    end = stop.start() if stop else len(line)
    label = NEXT_LABEL.search(line, at, end)
    return label.start() if label else end
