"""3rd edition, as house-ruled for play by post."""

from rollseal.rules.rollkeep.description import HEALTHY, HURT_LEVELS, OUT, RollKeep, usual_traits

THIRD = RollKeep(
    name="3e",
    title="3rd edition",
    version=1,
    points_per_unit=10,
    ranges={"honor": (0, 59), "glory": (-100, 100), "status": (-100, 100)},
    raise_cap="higher",
    void_uses=("dice", "raise", "rank", "persistence"),
    mastery_rank=5,
    inspiration=True,
    encouragement=True,
    wound_levels=((HEALTHY, 2), *((level, 2) for level in HURT_LEVELS), (OUT, 5)),
    insight_bonuses=((None, 5, 2), (None, 10, 5)),
    skills=usual_traits(
        {
            "agility": "Kenjutsu, Spears, Heavy Weapons, Knives, Chain Weapons, War Fans, Jiujutsu, Stealth, "
            "Defense, Polearms, Staves, Peasant Weapons, Horsemanship, Sleight of Hand, Forgery",
            "reflexes": "Iaijutsu, Kyujutsu, Ninja Ranged Weapons",
            "awareness": "Acting, Courtier, Deceit, Etiquette, Storytelling, Artisan, Animal Handling, "
            "Instruction, Performance, Underworld",
            "perception": "Investigation, Battle, Hunting",
            "intelligence": "Lore, Anatomy, Calligraphy, Commerce, Divination, Engineering, Explosives, "
            "Medicine, Poison, Spellcraft, Theology, Traps",
            "void": "Meditation, Tea Ceremony",
            None: "Athletics, Craft, Games",
        }
    ),
)
