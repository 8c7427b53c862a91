def test_glory_is_awarded_and_fades_from_the_terminal(cli, table):
    assert cli.json("glory", "award", "Hana", "quest", "--rank", 5, "--why", "The scroll")["glory"] == 1.3
    assert "Glory 1.7" in cli.text("glory", "award", "Hana", "Gift", "--rank", 4, "--why", "A fan")
    assert "Doji Hana  -0.1" in cli.text("week", "next")
    assert "lose lie --entry 2" in cli.text("glory", "entries", "Hana")
    assert cli.json("glory", "lose", "Hana", "lie", "--entry", 2, "--why", "No fan")["glory"] == 0.8
    assert cli.json("glory", "restore", "Hana", "--why", "Found")["glory"] == 1.6
    assert "duel --rank [--lower-insight] [--killed]" in cli.text("glory", "deeds")
