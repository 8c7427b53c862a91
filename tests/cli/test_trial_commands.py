def test_fear_is_faced_shown_and_lifted_and_honor_is_judged(cli, table, dice):
    assert "facing Fear 3" in cli.text("call", "--fear", 1, "--fear", 3)
    dice(4, 4)
    assert "no Void" in cli.text("roll", "Hana", "--call", 1)
    assert "Fear 3" in cli.text("fear", "show", "Hana")
    assert "is not afraid" in cli.text("fear", "lift", "Hana")
    dice(10, 10, 10)
    assert "Hida Taro has Honor Rank 2" in cli.text("roll", "Hana", "--judge", "Taro")
    assert "Honor Rank 2 (roll 2)" in cli.text("honor", "judged", "Hana")
