"""Two 5th-edition sheets for the tests of pages and commands."""

SANO = """
name = "Isawa Sano"
honor = 40
distinctions = ["Keen Sight"]
adversities = ["Bad Knee"]

[rings]
earth = 2
water = 1
void = 3

[skills]
Theology = 2
"""

REN = """
name = "Shiba Ren"

[rings]
earth = 3
"""
