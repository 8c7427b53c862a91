def test_a_roll_and_a_name_are_erased_from_the_terminal(cli, table):
    table.alice.do("roll", character="Hana", test="3k2", note="A slur")
    assert cli("redact", 1).exit_code == 2
    assert "erased" in cli.text("redact", 1, "--why", "Rude")
    assert "Haruko" in cli.text("redact", "character", "Hana", "Haruko", "--why", "Asked")
    assert cli.text("member", "rename", "alice", "willow") == "Member 2 is now called willow.\n"
    exported = cli.text("export", "--sealed")
    assert "alice" in exported
    assert "slur" not in exported
    assert "Hana" not in exported


def test_a_game_with_erased_parts_can_be_imported(cli, table, tmp_path):
    table.alice.do("roll", character="Hana", test="Agility/Kenjutsu", note="A slur", secret=True)
    cli.text("redact", 1, "--why", "Rude")
    cli.text("redact", "member", "alice", "willow", "--why", "Asked")
    cli.text("export", "--sealed", "-o", tmp_path / "jade.jsonl")
    moved = cli.but(ROLLSEAL_HOME=str(tmp_path / "moved"))
    moved.text("import", tmp_path / "jade.jsonl")
    (roll,) = moved.json("log")["rolls"]
    assert (roll["test"], roll["by"]) == ("Agility/‹erased›", "willow")
