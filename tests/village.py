"""Community files for the tests of pages and commands."""

VILLAGE = """
name = "Golden Petal Village"
[security]
condition = "Fair"
tn = 3
threat_per_season = 5
features = []
npc = { name = "Doji Ieyasu", averts = 5 }
[virtue]
condition = "Excellent"
tn = 1
threat_per_season = 9
"""

ESTATE = """
name = "Golden Estate"
[milieu]
skill = "Awareness/Courtier"
roll_tn = 10
threat_per_season = 4
"""
